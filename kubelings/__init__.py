"""Learn Kubernetes by fixing a real, broken cluster."""
