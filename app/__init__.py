"""El Grande online."""
