"""DMLex, as XML or JSON."""
