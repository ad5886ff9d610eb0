"""Kinds resolve with their group, and a misspelt one is told from one that is not there yet."""

import pytest

from kubelings.checking import CheckError, Snapshot
from kubelings.checking.kinds import BUILT_IN
from kubelings.engine.scene_builder import SceneBuilder
from tests.objects import plain, widget, widget_definition


def definition(kind, group):
    crd, plural = widget_definition(), f"{kind.lower()}s"
    crd["metadata"]["name"] = f"{plural}.{group}"
    crd["spec"] |= {"group": group, "names": {"kind": kind, "plural": plural}}
    return crd


@pytest.mark.parametrize(
    "kind",
    [
        "Deploymnet",
        "Pods",
        "Pdo",
        "pod",
        "pvc",
        "PVC",
        "Configmap",
        "NetworkPolicies",
        "Deployment.app",
        "Deployment.batch",
        "Ingres.networking.k8s.io",
        "Widgit",
        "Widgit.kubelings.test",
    ],
)
def test_a_misspelt_kind_is_an_error(kind):
    with pytest.raises(CheckError, match=f'no kind "{kind}"'):
        Snapshot.of([widget_definition()]).all(kind)


@pytest.mark.parametrize(
    "kind", ["Backup", "CronTab", "Gateway.gateway.networking.k8s.io", "Rule.shop.example"]
)
def test_a_custom_kind_that_the_learner_has_yet_to_define_has_no_objects(kind):
    cluster = Snapshot.of([definition("Bakup", "shop.example")], at_start=[])
    assert cluster.all(kind) == []
    assert cluster.goes_stale
    assert cluster.undefined_kinds == (set() if "." in kind else {kind})


def test_a_deleted_crd_leaves_its_objects_known_at_the_start():
    cluster = Snapshot.of([], at_start=[widget_definition(), widget("a")])
    assert cluster.get("Widget", "a") == {}
    assert cluster.at_start("Widget", "a") == widget("a")
    assert not cluster.undefined_kinds


def test_a_bare_kind_of_two_groups_is_an_error_unless_one_is_the_scenes():
    both = [widget_definition(), widget("a"), definition("Widget", "other.test")]
    for at_start in (both, []):
        with pytest.raises(CheckError, match=r'ambiguous; write "Widget\.kubelings\.test" or'):
            Snapshot.of(both, at_start).all("Widget")
    assert Snapshot.of(both).all("Widget.other.test") == []
    assert Snapshot.of(both, at_start=both[:2]).all("Widget") == [widget("a")]


def test_on_a_real_server_a_crd_with_a_built_in_name_is_kept_apart(cluster):
    served = {(each.kind, each.group) for each in cluster.api.discover()}
    assert set(BUILT_IN.items()) <= served
    scene = SceneBuilder(cluster)
    for kind in ("Service", "Ingress"):
        scene.apply(definition(kind, "a.test"))
        scene.apply(plain(kind, "custom", api_version="a.test/v1"))
        scene.wait(lambda now, kind=kind: now.get(f"{kind}.a.test", "custom"), kind)
        assert scene.snapshot().all(kind) == scene.items(kind) == []
    scene.capture_initial_state()
    assert scene.snapshot().at_start("Service.a.test", "custom")
    with pytest.raises(CheckError, match="not recorded"):
        scene.snapshot().at_start("Service", "custom")
    with pytest.raises(CheckError, match='write "Deployment"'):
        scene.snapshot().all("Deploymnet")
