"""One open triage: loading it, keeping its marks, and the masked views that the layers above are given."""
