"""A thin layer on the kubernetes client that speaks in plain dicts."""
