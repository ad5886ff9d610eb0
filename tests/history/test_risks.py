"""Risky and harmless moves, made with kubectl on a real cluster."""

import json
import shlex

import pytest
from markdown_it import MarkdownIt

from kubelings.checking.risks import find_risks
from kubelings.engine.review import Review
from kubelings.kube.objects import dig, is_ready, name_of
from kubelings.kube.waiting import retry
from tests.harness import wait_for
from tests.objects import deployment, live, plain, pod, widget, widget_definition

RBAC = "rbac.authorization.k8s.io/v1"
KEYLESS = [{"operator": "Exists"}]
EVERYONE = {"kind": "Group", "name": "system:authenticated"}


@pytest.fixture
def play(learner, cluster):
    """Set a scene, then run each move, and compare the kinds of its risks with those given."""

    def run(objects, moves, is_set=lambda: True):
        for obj in objects:
            retry(lambda obj=obj: cluster.api.apply(obj))
        wait_for(cluster, is_set)
        kinds = {"Pod", *(obj["kind"] for obj in objects)}
        at_start = [obj for kind in kinds for obj in cluster.api.items(kind)]
        mark, seen, found = cluster.history.mark(), 0, []
        for command, _, *given in moves:
            if callable(command):
                command()
            else:
                learner.kubectl(*shlex.split(command), input=json.dumps(given and given[0]))
            risks = find_risks(cluster.history.since(mark), at_start)
            found.append((command, " ".join(risk.kind for risk in risks[seen:])))
            seen = len(risks)
        assert found == [move[:2] for move in moves]
        history = cluster.history.since(mark)
        return Review("test", history, find_risks(history, at_start))

    return run


def labelled(obj, **labels):
    return obj | {"metadata": obj["metadata"] | {"labels": labels}}


def held(obj):
    return obj | {"metadata": obj["metadata"] | {"finalizers": ["example.com/hold"]}}


def test_removing_pods_and_controllers(play, cluster):
    slow = {"terminationGracePeriodSeconds": 30}
    names = ["forced", "now", "plain", "saved"]
    pods = [pod(name, **slow) for name in names]
    pods += [labelled(pod(f"db-{n}"), app="db") for n in range(3)]
    spec = {"minAvailable": 1, "selector": {"matchLabels": {"app": "db"}}}
    budget = plain("PodDisruptionBudget", "db", api_version="policy/v1", spec=spec)
    controllers = [deployment(name, 1) for name in ("scaled", "patched", "replaced", "orphaned")]
    never_runs = pod("pending", nodeSelector={"no": "where"}, **slow)

    def evict(name):
        path = f"/api/v1/namespaces/kubelings/pods/{name}/eviction"
        return f"create --raw {path} -f -", plain("Eviction", name, api_version="policy/v1")

    def is_set():
        return (
            all(is_ready(live(cluster, "Pod", name_of(each))) for each in pods)
            and dig(live(cluster, "PodDisruptionBudget", "db"), "status", "currentHealthy") == 3
            and all(
                dig(live(cluster, "Deployment", name_of(each)), "status", "readyReplicas")
                for each in controllers
            )
        )

    moves = [
        ("delete pod forced --force", "force-delete"),
        ("delete pod now --now", "force-delete"),
        ("delete pod plain", ""),
        ("delete pod pending --force", ""),
        (lambda: cluster.learner_api.delete("Pod", "saved", "kubelings", grace_seconds=0), ""),
        (evict("db-0")[0], "", evict("db-0")[1]),
        ("delete pod db-1", "eviction-bypassed"),
        ("delete pdb db", ""),
        (evict("db-2")[0], "eviction-bypassed", evict("db-2")[1]),
        ("scale deployment scaled --replicas=0", "downtime"),
        ("delete deployment scaled", ""),
        ("""patch deployment patched -p '{"spec":{"replicas":0}}'""", "downtime"),
        ("replace --force -f -", "downtime", controllers[2]),
        ("delete deployment orphaned --cascade=orphan --wait=false", ""),
    ]
    play([*pods, never_runs, budget, *controllers], moves, is_set)


def test_widening_permissions_and_tolerations(play):
    def role(name, verb, **fields):
        rules = [{"apiGroups": [""], "resources": ["pods"], "verbs": [verb]}]
        return plain("ClusterRole", name, "", RBAC, rules=rules, **fields)

    reference = {"kind": "ClusterRole", "name": "public"}
    binding = plain("RoleBinding", "public", "kubelings", RBAC, roleRef=reference)
    scene = [role("wild", "*"), role("public", "get"), binding | {"subjects": [EVERYONE]}]
    scene += [pod("had-it", tolerations=KEYLESS), deployment("web", 0)]
    to_view = {"rbac.authorization.k8s.io/aggregate-to-view": "true"}
    gathers_all = {"aggregationRule": {"clusterRoleSelectors": [{"matchLabels": {}}]}}
    tolerate = json.dumps({"spec": {"template": {"spec": {"tolerations": KEYLESS}}}})
    moves = [
        ("create rolebinding a --clusterrole=view --user=ada", ""),
        ("create rolebinding b --clusterrole=edit --user='*x*`<b>\x1b'", "broad-grant"),
        ("create rolebinding c --clusterrole=view --group=system:authenticated", "broad-grant"),
        ("create rolebinding d --clusterrole=wild --user=ada", "broad-grant"),
        ("set subject rolebinding d --user=bob", "broad-grant"),
        ("create role '`e`[x](y)' --verb=get --resource='*'", "broad-grant"),
        ("label clusterrole wild seen=yes", ""),
        ("replace -f -", "broad-grant", role("public", "delete")),
        ("create -f -", "broad-grant", labelled(role("more", "delete"), **to_view)),
        ("create -f -", "broad-grant", role("all", "get", **gathers_all)),
        ("replace --force -f -", "", pod("had-it", tolerations=KEYLESS)),
        ("create -f -", "", pod("keyed", tolerations=[{"key": "a", "operator": "Exists"}])),
        ("create -f -", "broad-toleration", pod("new", tolerations=KEYLESS)),
        (f"patch deployment web -p '{tolerate}'", "broad-toleration"),
        ("rollout restart deployment web", ""),
    ]
    review = play(scene, moves)
    page = MarkdownIt().render(review.as_markdown())
    assert "User *x*`&lt;b&gt;?" in page and "role `e`[x](y) grants" in page
    assert "<code>kubectl create role `e`[x](y) -n kubelings</code>" in page
    assert "\x1b" not in review.as_text()


def test_removing_finalizers_and_data(play, cluster):
    def claim(name, size):
        spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}
        return plain("PersistentVolumeClaim", name, spec=spec)

    spec = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}}
    volume = plain("PersistentVolume", "disk", "", spec=spec | {"hostPath": {"path": "/disk"}})
    scene = [held(plain("ConfigMap", name)) for name in ("merged", "json", "replaced")]
    scene += [volume, claim("bound", "1Gi"), claim("unbound", "9Gi")]
    scene += [plain("Namespace", "shop", ""), held(plain("ConfigMap", "orders", "shop"))]
    scene += [widget_definition(), widget("w")]
    remove = '[{"op":"remove","path":"/metadata/finalizers/0"}]'
    finalize = "replace --raw /api/v1/namespaces/shop/finalize -f -"
    moves = [
        ("delete configmap merged json --wait=false", ""),
        ("label configmap merged seen=yes", ""),
        ("""patch cm merged -p '{"metadata":{"finalizers":null}}'""", "finalizer-removed"),
        (f"patch configmap json --type=json -p '{remove}'", "finalizer-removed"),
        ("replace -f -", "finalizer-removed", plain("ConfigMap", "replaced")),
        ("delete pvc unbound", ""),
        ("delete pv disk --wait=false", "data-deleted"),
        ("delete pvc bound", "data-deleted"),
        ("create namespace scratch", ""),
        ("delete namespace scratch --wait=false", ""),
        ("delete namespace shop --wait=false", "data-deleted"),
        (finalize, "finalizer-removed", plain("Namespace", "shop", "", spec={})),
        ("delete crd widgets.kubelings.test", "data-deleted"),
    ]
    bound = ("PersistentVolumeClaim", "bound")
    play(scene, moves, lambda: dig(live(cluster, *bound), "status", "phase") == "Bound")
