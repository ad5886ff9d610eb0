"""The part of the GPU add-on that runs in kubelings itself."""
