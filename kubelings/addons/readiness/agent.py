"""A stand-in for a node agent. It does no work but answer for its health, which its config sets."""

import signal

from kubelings.addons.pod.client import PodClient
from kubelings.addons.pod.informers import follow_config_map
from kubelings.addons.pod.network import Response
from kubelings.addons.pod.process import StateLog, env_choice, log, required_env
from kubelings.addons.pod.server import NOT_FOUND, Server
from kubelings.addons.readiness.agents import AGENTS
from kubelings.kube.objects import Obj


def main() -> None:
    agent, node = env_choice("AGENT", AGENTS), required_env("NODE_NAME")
    log(f"stand-in for {agent.name} on {node}; health is at {agent.endpoint}")
    state = StateLog()
    problem = ""

    def configure(config_map: Obj | None) -> None:
        nonlocal problem
        problem = agent.problem(config_map, node)
        state.log(f"unhealthy: {problem}" if problem else "healthy")

    def answer(path: str) -> Response:
        if path != "/healthz":
            return NOT_FOUND
        if problem:
            return Response(503, f"{agent.name} is not carrying traffic; its log says why\n")
        return Response(200, "ok\n")

    follow_config_map(PodClient(agent.name), agent.config_map, configure)
    Server(agent.port, answer)
    while True:
        signal.pause()
