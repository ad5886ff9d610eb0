"""The files through which commands and the supervisor understand each other."""

from pathlib import Path

PLAN = Path("cluster.json")  # Ports and programs, written before the supervisor starts.
PIDS = Path("pids.json")
LOCK = Path("supervisor.lock")  # Held for as long as the supervisor lives.
STOPPED_NODES = Path("stopped-nodes")  # An empty file for each.
REGISTER_AGAIN = Path("register-again")  # Likewise; removed when done.
LOGS = Path("logs")
