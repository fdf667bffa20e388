"""The two kinds of model that analyse text. Each has an ``engine`` module, which ``load.py`` finds by name."""
