"""Find out why a Terraform plan destroys things, and prove a fix."""

__version__ = "0.1.0"
