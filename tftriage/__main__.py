from tftriage.cli.main import main

main()
