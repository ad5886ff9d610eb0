"""Learn Kubernetes by fixing a real, broken cluster."""

from kubelings import compat

compat.install()
