"""What is on disk: the catalogue, the workspace and the progress."""
