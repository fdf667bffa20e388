"""What the DVC stages share: their settings, their folders and their runner."""
