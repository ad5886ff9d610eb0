"""The two clusters that the course runs on, behind one protocol."""
