from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Obj,
    Scene,
    Snapshot,
    all_of,
    dig,
    guard,
    images_of,
    listed,
    state_of,
    variables_of,
)

IMAGE = "nginx:1.29-alpine"
REPLICAS, MEMBERS = 3, 2
GOOD = {"RELEASE": "2.0", "BASKET": "classic"}
WEB_HISTORY = (
    (IMAGE, {"RELEASE": "1.9"}),
    (IMAGE, GOOD),
    ("registry.invalid/web:2.1", {"RELEASE": "2.1"}),
)


def earlier(scene: Scene, file: str, image: str, variables: dict[str, str], replicas: int) -> Obj:
    """One of the learner's Deployments, as it was at another release."""
    [obj] = scene.original_objects(file)
    env = [{"name": name, "value": value} for name, value in variables.items()]
    obj["spec"]["replicas"] = replicas
    obj["spec"]["template"]["spec"]["containers"][0].update(image=image, env=env)
    return obj


def queue_on(image: str) -> Obj:
    pod = {"terminationGracePeriodSeconds": 1, "containers": [{"name": "queue", "image": image}]}
    return {
        "apiVersion": "apps/v1",
        "kind": "StatefulSet",
        "metadata": {"name": "queue"},
        "spec": {
            "replicas": MEMBERS,
            "selector": {"matchLabels": {"app": "queue"}},
            "template": {"metadata": {"labels": {"app": "queue"}}, "spec": pod},
        },
    }


def run_the_old_releases(scene: Scene) -> None:
    scene.apply(queue_on(IMAGE))
    scene.apply(earlier(scene, "printer.yaml", IMAGE, {"RELEASE": "2.0"}, 1))
    # These need only be in the history, so they start no pods.
    for revision, (image, variables) in enumerate(WEB_HISTORY, start=1):
        scene.release(earlier(scene, "web.yaml", image, variables, 0), revision)
    scene.wait(lambda cluster: cluster.deployment("printer").has_ready(1), "printer")
    scene.wait(lambda cluster: cluster.statefulset("queue").has_ready(MEMBERS), "queue")


def break_the_queue_and_put_it_back(scene: Scene) -> None:
    scene.apply(queue_on("registry.invalid/queue:2.2"))
    scene.wait(lambda cluster: lacks_its_image(cluster.pod("queue-1").obj), "queue-1 to fail")
    scene.apply(queue_on(IMAGE))


def lacks_its_image(pod: Obj) -> bool:
    return "ImagePull" in state_of(pod)


def symptom(cluster: Snapshot) -> bool:
    failing = [*cluster.deployment("web").pods, cluster.pod("queue-1").obj]
    have_failed = len(failing) == REPLICAS + 1 and all(map(lacks_its_image, failing))
    return have_failed and cluster.deployment("printer").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    variables, images = variables_of(web.obj, "web"), images_of(web.obj)
    seen = listed([*images, *(f"{name}={value}" for name, value in variables.items())])
    yield all_of(
        f"Deployment web is just as release 2.0 was, with {REPLICAS} pods ready",
        web.clause((variables, images) == (GOOD, [IMAGE]), f"it has {seen}"),
        web.has_ready(REPLICAS),
    )
    _, unavailable = web.rollout_limits()
    fewest = max(dig(web.obj, "spec", "replicas", default=0) - unavailable, 0)
    claim = f"keeps {REPLICAS} pods ready through a rollout"
    yield web.goal(claim, fewest >= REPLICAS, f"its strategy keeps {fewest} ready")

    printer = cluster.deployment("printer")
    yield all_of(
        "Deployment printer runs release 2.2, with its pod ready",
        printer.runs_with("printer", "RELEASE", "2.2"),
        printer.has_ready(1),
    )
    strategy = dig(printer.obj, "spec", "strategy", "type")
    claim = "stops the old pod before it creates a new one"
    yield printer.goal(claim, strategy == "Recreate", f"its strategy is {strategy}")

    queue = cluster.statefulset("queue")
    yield all_of(
        "StatefulSet queue has both members ready, on the old image",
        queue.has_ready(MEMBERS),
        queue.clause(images_of(queue.obj) == [IMAGE], listed(images_of(queue.obj))),
    )

    yield web.is_original()
    yield all_of(
        "Deployment printer keeps its node selector, port and image",
        printer.keeps("node selector", "nodeSelector"),
        printer.keeps("port", "containers", 0, "ports"),
        printer.keeps_commands("printer"),
    )
    first = cluster.pod("queue-0")
    yield guard(all_of("The same pod queue-0 is running", first.is_original(), first.is_running()))
