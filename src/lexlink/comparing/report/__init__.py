"""The report for an editor: one HTML file that needs nothing else."""
