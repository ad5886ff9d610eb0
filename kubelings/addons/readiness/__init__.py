"""A node readiness controller that behaves as node-readiness-controller v0.5.0 does."""
