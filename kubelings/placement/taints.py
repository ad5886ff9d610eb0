"""Moved to kubelings.kube.taints."""

from kubelings.kube.taints import *  # noqa: F403
