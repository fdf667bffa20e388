"""Training and export. The analysing half of the library never imports this package."""

import os

# Given a hub checkpoint that has only .bin weights, transformers would ask a bot there to convert it.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
