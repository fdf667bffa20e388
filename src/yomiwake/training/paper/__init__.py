"""Fine-tuning and export of the paper's model."""
