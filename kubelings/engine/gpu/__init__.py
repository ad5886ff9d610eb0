"""What the `gpu` commands do."""
