"""Training and export. The analysing half of the library never imports this package."""
