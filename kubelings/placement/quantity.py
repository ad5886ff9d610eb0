"""Moved to kubelings.kube.quantity."""

from kubelings.kube.quantity import *  # noqa: F403
