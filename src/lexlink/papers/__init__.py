"""The methods of the two papers, and their baselines."""
