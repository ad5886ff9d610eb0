"""A real class server in a process of its own, and learners who reach it over loopback."""

import json
import ssl
import subprocess
import sys
import time
from pathlib import Path

import urllib3
from msgspec import to_builtins

from kubelings.classroom.learner import joining
from kubelings.classroom.protocol import API, LearnerReport, ReportKind


class Room:
    def __init__(self, folder, *options):
        self.data = Path(folder) / "class"
        self._options = [*map(str, options), "--port", "0"]
        self.http = urllib3.PoolManager(retries=False, timeout=60)

    def __enter__(self):
        return self.start(*self._options)

    def __exit__(self, *_):
        self.kill()

    def start(self, *options):
        """Without options it comes back as it was, on the same port."""
        command = [sys.executable, "-m", "kubelings", "class", "serve", "--json"]
        self._log = self.data.with_name("server.log")
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--data", self.data, *options], stdout=subprocess.PIPE, stderr=log
            )
        line = self.process.stdout.readline()
        assert line, self.said()
        self.opening = json.loads(line)
        self.url, self.code = self.opening["url"], self.opening["code"]
        self.instructor_url = self.opening["instructor_url"]
        if pin := self.opening.get("fingerprint"):
            self.http = urllib3.PoolManager(cert_reqs=ssl.CERT_NONE, assert_fingerprint=pin)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.http.clear()
        assert "Traceback" not in self.said(), self.said()

    def said(self):
        return self._log.read_text()

    def join(self, learner, name="Seat 01"):
        """A real workspace joins."""
        pin = self.opening.get("fingerprint", "")
        joining.join(learner.workspace, joining.parse_join_line(self.url, self.code, name, pin))

    def post(self, action, body, token="-"):
        headers = {"Authorization": f"Bearer {token}"}
        url = f"{self.url}{API}/{action}"
        return self.http.request("POST", url, body=json.dumps(body), headers=headers)

    def seat(self, name):
        """A learner who is only a token."""
        return self.post("join", {"code": self.code, "name": name}).json()["token"]

    def report(self, token, kind, exercise="", ago=0, **fields):
        report = to_builtins(
            LearnerReport.new(ReportKind(kind), exercise, at=time.time() - ago, **fields)
        )
        response = self.post("sync", {"now": time.time(), "reports": [report]}, token)
        assert response.status == 200, response.data
        return response.json()

    def instruct(self, action, **body):
        return self.http.request("POST", f"{self.instructor_url}/{action}", json=body)

    def board(self):
        return self.http.request("GET", f"{self.instructor_url}/state").json()

    def row(self, name="Seat 01"):
        return next(row for row in self.board()["learners"] if row["name"] == name)

    def projector_url(self):
        return f"{self.url}/projector/{self.board()['projector_key']}"
