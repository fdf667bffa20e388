"""Users' own words, laid over any model's analysis."""
