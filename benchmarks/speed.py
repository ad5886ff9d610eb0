"""How quickly the embedded course answers, and what it costs while it waits."""

import os
import pty
import queue
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks import table
from kubelings.cluster.backend import Access
from kubelings.cluster.embedded.backend import EmbeddedBackend
from kubelings.cluster.embedded.control_plane import Ports, arguments, write_configuration
from kubelings.cluster.embedded.pki import create_pki
from kubelings.cluster.embedded.supervisor import admit_controllers
from kubelings.cluster.health import becomes_ready
from kubelings.kube.cache import WatchCache
from kubelings.kube.taints import parse_taint
from kubelings.kube.waiting import wait_for
from kubelings.modes import events
from kubelings.modes.loop import WatchLoop
from kubelings.modes.practice import Practice
from tests.harness import Learner, eventually, quietly
from tests.objects import deployment, plain

EXERCISE = "first-toleration"
SWITCHES = int(os.environ.get("KUBELINGS_BENCH_SWITCHES", 200))
IDLE_SECONDS = 20


def bare_control_plane(folder):
    """Seconds from starting all four programs until a Deployment's pod has been scheduled."""
    programs, ports = EmbeddedBackend(folder).programs(quietly), Ports.free({})
    create_pki(folder)
    write_configuration(folder, ports)
    access, started, running = Access(ports.api_url, folder), time.perf_counter(), []
    try:
        for name, flags in arguments(ports).items():
            command = [programs[name], *flags]
            running.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        api = access.connect()
        admit_controllers(api)
        assert becomes_ready(access, 60)
        api.create(plain("Node", "one", "", status={"allocatable": {"pods": "10"}}))
        anywhere = deployment("web", 1, "default")
        anywhere["spec"]["template"]["spec"]["tolerations"] = [{"operator": "Exists"}]
        api.create(anywhere)
        with closing(WatchCache(api)) as cache:
            assert wait_for(
                cache, lambda: any("nodeName" in pod["spec"] for pod in cache.objects("Pod")), 60
            )
        return time.perf_counter() - started
    finally:
        for process in running:
            process.kill()
            process.wait()


def start_up(learner, folder):
    floors, starts = [], []
    for _ in range(3):
        learner.take_down()
        floors.append(bare_control_plane(Path(tempfile.mkdtemp(dir=folder))))
        starts.append(table.timed(lambda: learner.run("start", EXERCISE)))
    floor = statistics.median(floors)
    basis = f"1.4 x {floor:.2f} s for the bare programs"
    table.row("Embedded: to first scene", statistics.median(starts), 1.4 * floor, "s", basis)


def quick_commands(learner):
    script = [Path(sys.executable).with_name("kubelings"), "--workspace", learner.root]
    commands = {"floor": [sys.executable, "-c", "import typer, rich.console"]}
    commands |= {word: [*script, word] for word in ("--help", "list", "hint")}
    times = {word: [] for word in commands}
    for word, command in islice(cycle(commands.items()), 20 * len(commands)):
        started = time.perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        times[word].append(1000 * (time.perf_counter() - started))
    floor = statistics.median(times.pop("floor"))
    for word, taken in times.items():
        basis = f"1.6 x {floor:.0f} ms to import typer and rich"
        table.row(f"`{word}`", statistics.median(taken), 1.6 * floor, "ms", basis)


def warm_start(learner):
    learner.kubectl("create", "namespace", "floor")
    floor = table.timed(lambda: learner.kubectl("delete", "namespace", "floor"))
    taken = table.median_time(lambda: learner.run("start", EXERCISE), 5)
    table.row("`start`, cluster running", taken, floor / 3, "s", f"{floor:.1f} s / 3")


def latency(watch, goal, make_it, samples):
    """p95, in milliseconds, from an action until the goal's line has changed."""
    taken = []
    for wanted in islice(cycle([True, False]), samples):
        started = time.perf_counter()
        make_it(wanted)
        watch.until(
            lambda report, wanted=wanted: any(
                goal in each["text"] and each["met"] == wanted for each in report["goals"]
            )
        )
        taken.append(1000 * (time.perf_counter() - started))
        time.sleep(0.1)  # People do not act back to back.
    return table.percentile(taken, 95)


def feedback(learner):
    taint = parse_taint("workload=gpu:NoSchedule")

    def set_taint(wanted):
        learner.cluster.api.patch("Node", "worker-2", {"spec": {"taints": [taint] * wanted}})

    with learner.watching("taint-gpu-node", stderr=subprocess.DEVNULL) as watch:
        watch.until()
        table.row("API write to goal, p95", latency(watch, "has the", set_taint, 60), 100, "ms")
    exercise = learner.workspace.course.find(EXERCISE)
    versions = {False: exercise.files["pod.yaml"], True: exercise.solution_folder / "pod.yaml"}

    def save(wanted):
        learner.file(EXERCISE, "pod.yaml").write_text(versions[wanted].read_text())

    with learner.watching(EXERCISE, stderr=subprocess.DEVNULL) as watch:
        watch.until()
        table.row("File saved to goal, p95", latency(watch, "tolerates work", save, 40), 400, "ms")
        idlers = [watch.process.pid, learner.cluster.backend.pids()["supervisor"]]

        def used():
            return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in idlers)

        before = used()
        time.sleep(IDLE_SECONDS)
        share = 100 * (used() - before) / IDLE_SECONDS
        table.row("Idle `watch` and supervisor", share, 3, "% of a core")


def moving_on(learner):
    exercises = [each for each in learner.workspace.course.exercises() if not each.needs_containers]
    heard = queue.SimpleQueue()
    loop = WatchLoop(Practice(learner.workspace), exercises[-1], heard.put)
    threading.Thread(target=loop.run, daemon=True).start()

    def scene_ready():
        while not isinstance(event := heard.get(), events.SceneReady):
            assert not isinstance(event, events.Trouble), event

    scene_ready()
    ordinary, with_addons = {}, {}
    for exercise in exercises:
        loop.send(events.Open(exercise.id))
        scene = exercise.source("scene.yaml")
        (with_addons if "addon:" in scene else ordinary)[exercise.id] = table.timed(scene_ready)
    loop.send(events.Command.QUIT)
    everything = list((ordinary | with_addons).values())
    table.row("Next exercise, median", statistics.median(everything), 1, "s")
    table.row("Next exercise, p90", table.percentile(everything, 90), 3, "s")
    table.row("Next exercise with add-ons, slowest", max(with_addons.values()), 6, "s")
    slowest = sorted((ordinary | with_addons).items(), key=lambda pair: -pair[1])[:12]
    print("Slowest scenes:", ", ".join(f"{name} {seconds:.1f} s" for name, seconds in slowest))


@contextmanager
def tui(learner):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "COLUMNS": "160", "LINES": "50"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(learner.command("watch"), env=env, start_new_session=True, **streams)

    def drain():
        with suppress(OSError):
            while os.read(ours, 65536):
                pass

    threading.Thread(target=drain, daemon=True).start()
    try:
        yield psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait()


def proportional_size(process):
    """It counts a page that processes share once."""
    with suppress(psutil.NoSuchProcess):
        return process.memory_full_info().pss
    return 0


def memory(learner):
    course, cluster = learner.workspace.course, learner.cluster
    supervisor = psutil.Process(cluster.backend.pids()["supervisor"])
    cheap = [course.find(name) for name in (EXERCISE, "taint-gpu-node", "bind-by-hand")]
    with tui(learner) as app:

        def megabytes():
            learner.run("addon", "install", "gpu")
            eventually(app.children)
            family = [supervisor, app, *supervisor.children(True), *app.children(True)]
            return sum(map(proportional_size, family)) / 1e6

        readings = [megabytes()]
        for count, exercise in enumerate(islice(cycle(cheap), SWITCHES), 1):
            Practice(learner.workspace).start(cluster, exercise, quietly)
            if count % (SWITCHES // 2) == 0:
                readings.append(megabytes())
    shown = ", ".join(f"{reading:.0f}" for reading in readings)
    table.row("Cluster, GPU add-ons and TUI", max(readings), 900, "MB", f"read as {shown}")
    growth = 100 * (readings[2] / readings[1] - 1)
    table.row(f"Growth over the second {SWITCHES // 2} switches", growth, 5, "%")


def main():
    parts = {
        part.__name__: part for part in (quick_commands, warm_start, feedback, moving_on, memory)
    }
    with tempfile.TemporaryDirectory() as folder:
        learner = Learner(Path(folder, "workspace"))
        learner.run("init", "--backend", "embedded")
        try:
            if not sys.argv[1:] or "start_up" in sys.argv:
                start_up(learner, folder)
            learner.run("cluster", "up")
            for name, part in parts.items():
                if not sys.argv[1:] or name in sys.argv:
                    part(learner)
        finally:
            learner.take_down()


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
