"""Live matches: commands in, stored entries, updates out."""
