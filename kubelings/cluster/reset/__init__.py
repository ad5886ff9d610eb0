"""Returning a cluster to how it was when new."""
