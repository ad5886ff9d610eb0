"""The two stand-in agents, and when each is healthy. Pure, so that checks can ask too."""

from collections.abc import Mapping
from typing import Any, NamedTuple

NODE_LABEL = "kubelings/agents"
AGENT_REPORTER = "readiness-reporter"
ACTIVE = "active"
BROKEN = "maintenance"


class Agent(NamedTuple):
    name: str
    condition: str
    port: int

    @property
    def config_map(self) -> str:
        return f"{self.name}-config"

    @property
    def endpoint(self) -> str:
        return f"http://127.0.0.1:{self.port}/healthz"

    def problem(self, config_map: Mapping[str, Any] | None, node: str) -> str:
        """Why the agent is unhealthy on that node, or nothing if it is healthy."""
        source = f"ConfigMap kube-system/{self.config_map}"
        if not config_map:
            return f"{source} is missing"
        settings = config_map.get("data") or {}
        key = mode_key(node) if mode_key(node) in settings else "mode"
        if key not in settings:
            return f'{source} has no key "mode"'
        if (mode := settings[key].strip()) != ACTIVE:
            return f'{source} sets {key} to "{mode}", and only "{ACTIVE}" carries traffic'
        return ""


def mode_key(node: str) -> str:
    """The key that overrides `mode` on one node."""
    return f"mode.{node}"


AGENTS = {
    agent.name: agent
    for agent in (
        Agent("cilium-agent", "doks.kubernetes.io/CiliumAgentReady", 9879),
        Agent("cp-bridge", "doks.kubernetes.io/CPBridgeReady", 8134),
    )
}
