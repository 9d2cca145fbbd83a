"""Human plan text, from Terraform 0.11 to today and from OpenTofu."""
