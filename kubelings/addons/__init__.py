"""Programs that run in pods, and so import nothing else from kubelings."""
