"""Adding to one dictionary what another says."""
