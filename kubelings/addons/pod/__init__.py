"""What the add-on programs share. It runs in pods, with only the standard library."""
