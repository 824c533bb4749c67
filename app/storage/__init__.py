"""Tables and queries. Nothing here knows the rules."""
