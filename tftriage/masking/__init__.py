"""Finding secrets, and keeping them out of what is shown or stored."""
