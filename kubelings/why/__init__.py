"""What `why` reads, and from which cluster."""
