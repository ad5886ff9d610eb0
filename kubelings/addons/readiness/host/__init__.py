"""The part of the readiness add-on that runs in kubelings itself."""
