"""Training and export of the compact model."""
