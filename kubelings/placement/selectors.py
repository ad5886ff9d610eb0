"""Moved to kubelings.kube.selectors."""

from kubelings.kube.selectors import *  # noqa: F403
