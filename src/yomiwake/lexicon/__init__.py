"""Words known ahead of time, and the grammar that inflects them."""
