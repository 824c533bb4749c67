"""The queries of the admin console."""
