"""Each module here has `register(app)`. All are imported on every run, so they import little."""
