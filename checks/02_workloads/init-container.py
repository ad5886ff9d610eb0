from collections.abc import Iterator

from kubelings.checking import Goal, Pod, Snapshot, dig, restarts_of

PAGE = "Today: soup"


def symptom(cluster: Snapshot) -> bool:
    return restarts_of(cluster.pod("menu").obj, "fetch") > 0


def prepares_first(menu: Pod, step: str) -> Goal:
    statuses = dig(menu.obj, "status", "initContainerStatuses", default=[])
    status = next((each for each in statuses if each["name"] == step), None)
    code = dig(status, "state", "terminated", "exitCode")
    seen = f"{step} has not succeeded" if status else f"web does not wait for {step}"
    seen = f"{step} exited with 0" if code == 0 else seen
    return menu.goal(f"ran {step} to success before starting web", code == 0, seen)


def serves_the_menu(cluster: Snapshot, menu: Pod) -> Goal:
    if not menu.is_running():
        return menu.goal("serves the menu", False, "the pod is not ready")
    wget = ("wget", "-qO-", "-T", "5", "http://127.0.0.1")
    page = cluster.kubectl("exec", "-n", cluster.namespace, "menu", "-c", "web", "--", *wget).output
    return menu.goal("serves the menu", PAGE in page, " ".join(page.split())[:60] or "a blank page")


def check(cluster: Snapshot) -> Iterator[Goal]:
    menu = cluster.pod("menu")
    yield prepares_first(menu, "fetch")
    yield prepares_first(menu, "render")
    yield menu.is_running().named("Pod menu is ready")
    yield serves_the_menu(cluster, menu)
    yield menu.keeps_commands("fetch", "render", "web")
