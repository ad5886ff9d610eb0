"""The class server under a full room, on loopback, and killed midway.

Each learner keeps a connection, reports every 2 s and sends again whatever was not acknowledged,
as `watch` does. One board is open and asks as often as the page does; drawing is not counted.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import psutil
from msgspec import to_builtins

from benchmarks import table
from kubelings.classroom.protocol import API, SYNC_SECONDS, LearnerReport, ReportKind
from kubelings.classroom.server.plans import load_plan
from kubelings.course.catalogue import Course

PLAN = "gpu-operations"
BOARD_POLL_SECONDS = 0.4
LOST_CONNECTION = (OSError, asyncio.IncompleteReadError)


class Server:
    def __init__(self, data):
        self.data = data
        self.peak_bytes = 0

    def start(self, *options):
        command = [sys.executable, "-m", "kubelings", "class", "serve", "--json", "--data"]
        self.process = subprocess.Popen(
            [*command, self.data, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.opening = json.loads(self.process.stdout.readline())
        self.port = urlsplit(self.opening["url"]).port
        self.state = f"{urlsplit(self.opening['instructor_url']).path}/state"

    def weigh(self):
        self.peak_bytes = max(self.peak_bytes, psutil.Process(self.process.pid).memory_info().rss)

    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def kill(self):
        self.process.kill()
        self.process.wait()


class Connection:
    """The least HTTP that will do, so that the load costs less than the server it measures."""

    def __init__(self, server):
        self._server = server
        self._streams = None

    async def ask(self, path, body=None, token="-"):
        streams, self._streams = self._streams, None
        reader, writer = streams or await asyncio.open_connection("127.0.0.1", self._server.port)
        content = json.dumps(body).encode() if body else b""
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: class\r\n"
        head += f"Authorization: Bearer {token}\r\nContent-Length: {len(content)}\r\n\r\n"
        try:
            writer.write(head.encode() + content)
            headers = await reader.readuntil(b"\r\n\r\n")
            answer = await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
        except LOST_CONNECTION:
            writer.close()
            raise
        assert headers.startswith(b"HTTP/1.1 200"), answer
        self._streams = reader, writer
        return json.loads(answer)


@dataclass
class Learner:
    name: str
    token: str
    connection: Connection
    made_at: list = field(default_factory=list)
    queue: list = field(default_factory=list)
    on_board: int = 0

    def make_report(self, exercises, due):
        place, stage = divmod(len(self.made_at), 2)
        kind, unmet = (
            (ReportKind.PASSED, ()) if stage else (ReportKind.UNSOLVED, ("The pod runs", "It fits"))
        )
        self.queue.append(
            to_builtins(LearnerReport.new(kind, exercises[place % len(exercises)], unmet=unmet))
        )
        self.made_at.append(due)

    async def send(self):
        body = {"now": time.time(), "reports": self.queue[:100]}
        answer = await self.connection.ask(f"{API}/sync", body, self.token)
        del self.queue[: len(answer["acknowledged"])]


async def report_for(seconds, learners, exercises):
    """Latencies, from when each report was due, so that a stall cannot hide in the pacing."""
    start, latencies = time.monotonic(), []

    async def take_part(index, learner):
        due = start + SYNC_SECONDS * index / len(learners)
        while due < start + seconds:
            await asyncio.sleep(due - time.monotonic())
            learner.make_report(exercises, due)
            with suppress(*LOST_CONNECTION):
                await learner.send()
                latencies.append(time.monotonic() - due)
            due += SYNC_SECONDS

    await asyncio.gather(*(take_part(*each) for each in enumerate(learners)))
    return latencies


async def counts_on_board(server, connection):
    return {row["name"]: row["reports"] for row in (await connection.ask(server.state))["learners"]}


async def steady_run(server, learners, exercises, seconds):
    reporting = asyncio.create_task(report_for(seconds, learners, exercises))
    connection, lags, is_last = Connection(server), [], False
    while not is_last:
        is_last = reporting.done()
        counts, now = await counts_on_board(server, connection), time.monotonic()
        for learner in learners:
            lags += [now - at for at in learner.made_at[learner.on_board : counts[learner.name]]]
            learner.on_board = counts[learner.name]
        server.weigh()
        await asyncio.sleep(BOARD_POLL_SECONDS)
    assert len(lags) == len(reporting.result()) == sum(len(each.made_at) for each in learners)
    return reporting.result(), lags


async def killed_run(server, learners, exercises, seconds):
    """How many reports were sent again, and how many were lost or doubled."""
    reporting = asyncio.create_task(report_for(seconds, learners, exercises))
    await asyncio.sleep(seconds / 2)
    server.kill()
    await asyncio.to_thread(server.start)
    delayed = sum(len(learner.queue) for learner in learners)
    await reporting
    for learner in learners:
        while learner.queue:
            with suppress(*LOST_CONNECTION):
                await learner.send()
    counts = await counts_on_board(server, Connection(server))
    server.weigh()
    excess = [counts[learner.name] - len(learner.made_at) for learner in learners]
    return delayed, -sum(min(each, 0) for each in excess), sum(max(each, 0) for each in excess)


async def measure(server, count, seconds):
    async def join(name):
        connection = Connection(server)
        answer = await connection.ask(f"{API}/join", {"code": server.opening["code"], "name": name})
        return Learner(name, answer["token"], connection)

    exercises = load_plan(PLAN, Course()).exercises
    learners = await asyncio.gather(*(join(f"Seat {number:03}") for number in range(count)))
    before = server.cpu_seconds()
    latencies, lags = await steady_run(server, learners, exercises, seconds)
    print(
        f"server CPU for each report: {(server.cpu_seconds() - before) / len(lags) * 1000:.1f} ms"
    )
    delayed, lost, doubled = await killed_run(server, learners, exercises, seconds)
    total = sum(len(learner.made_at) for learner in learners)
    print(f"{count} learners, {total} reports, of which {delayed} waited out a SIGKILL")
    table.row("A report is acknowledged, p95", table.percentile(latencies, 95) * 1000, 100, "ms")
    table.row("It is in the board's data, slowest", max(lags), 1, "s")
    table.row("Server memory", server.peak_bytes / 1e6, 200, "MB")
    table.row("Lost or doubled", lost + doubled, 0, "reports")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--learners", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=20, help="of each of the two runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        server = Server(data)
        server.start("--port", "0", "--plan", PLAN)
        try:
            asyncio.run(measure(server, options.learners, options.seconds))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
