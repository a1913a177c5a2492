"""Training the built-in model: `python -m extraction.learning.building`."""
