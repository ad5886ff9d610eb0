"""A stand-in for a node agent. It does no work but answer for its health, which its config sets."""

import signal

from kubelings.addons.client import Client, Obj
from kubelings.addons.health.agents import AGENTS
from kubelings.addons.mirror import follow_config_map
from kubelings.addons.network import Answer
from kubelings.addons.process import Changes, chosen, log, required
from kubelings.addons.server import NOT_FOUND, Server


def main() -> None:
    agent, node = chosen("AGENT", AGENTS), required("NODE_NAME")
    log(f"stand-in for {agent.name} on {node}; health is at {agent.endpoint}")
    state = Changes()
    problem = ""

    def configure(config_map: Obj | None) -> None:
        nonlocal problem
        problem = agent.problem(config_map, node)
        state.log(f"unhealthy: {problem}" if problem else "healthy")

    def answer(path: str) -> Answer:
        if path != "/healthz":
            return NOT_FOUND
        if problem:
            return Answer(503, f"{agent.name} is not carrying traffic; its log says why\n")
        return Answer(200, "ok\n")

    follow_config_map(Client(agent.name), agent.config_map, configure)
    Server(agent.port, answer)
    while True:
        signal.pause()
