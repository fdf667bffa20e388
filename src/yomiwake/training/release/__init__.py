"""From a trained bundle to the champion: tracking, the gate and promotion."""
