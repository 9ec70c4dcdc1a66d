"""What one dictionary has that another lacks."""
