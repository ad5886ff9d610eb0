"""A thin layer on the Kubernetes API that speaks in plain dicts."""
