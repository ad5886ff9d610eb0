"""The fixed table of add-on programs, and how a container asks for one."""

ADDON_LABEL = "kubelings/addon"
IMAGE = "python:3.13-slim"
CODE_FOLDER = "/opt/kubelings"
CODE_FILE = "addons.zip"

MODULES = {
    "controller": "kubelings.addons.readiness.controller",
    "agent": "kubelings.addons.health.agent",
    "endpoint-reporter": "kubelings.addons.health.reporter",
    "gpu-exporter": "kubelings.addons.gpu.exporter",
    "gpu-reporter": "kubelings.addons.gpu.reporter",
}

# All that the programs read from a pod's `env`.
SETTINGS = frozenset(
    {
        "NODE_NAME",
        "AGENT",
        "GPU_VENDOR",
        "CONDITION_TYPE",
        "CHECK_ENDPOINT",
        "CHECK_INTERVAL",
        "HEARTBEAT_PERIOD",
    }
)

# Set only for a program that runs on the learner's machine, in place of a container.
LOCAL_PORTS = "KUBELINGS_LOCAL_PORTS"
ACCOUNT_FOLDER = "KUBELINGS_ACCOUNT_FOLDER"

POD_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount"


def command(program: str) -> list[str]:
    return ["python", f"{CODE_FOLDER}/{CODE_FILE}", program]
