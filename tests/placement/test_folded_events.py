"""Why checks read a pod's PodScheduled condition, and lessons warn against its newest event."""

from contextlib import closing

from kubelings.checking.pod_facts import scheduler_message
from kubelings.kube.cache import WatchCache
from kubelings.kube.objects import dig, uid_of
from kubelings.kube.waiting import wait_for
from tests.harness import PATIENCE
from tests.placement.builders import node, pod

TAINTED, FULL = "untolerated taint", "Insufficient cpu"


def test_a_new_reason_is_folded_into_an_event_that_keeps_its_old_text(plane):
    """With no controllers about, the scheduler tries again only when this test prompts it."""
    api = plane.api
    with closing(WatchCache(api)) as cache:

        def until(condition):
            assert wait_for(cache, condition, PATIENCE)

        def failures():
            events = cache.objects("Event")
            return [each for each in events if each["involvedObject"].get("uid") == uid_of(made)]

        def reason():
            return scheduler_message(cache.informer("Pod").get("greedy", "default") or {})

        def attempts():
            return sum(dig(each, "series", "count", default=1) for each in failures())

        api.create(node("only", "closed=yes:NoSchedule"))
        # The scheduler has heard of the node once it turns a pod away for it.
        api.create(pod("scout"))
        until(lambda: TAINTED in scheduler_message(cache.objects("Pod")[0]))
        api.delete("Pod", "scout", "default", grace_seconds=0)
        made = api.create(pod("greedy", requests={"cpu": "9"}))
        until(lambda: attempts() == 1 and TAINTED in reason())
        # The first failure changed the pod, and only events about an unchanged pod are folded.
        tolerate = {"spec": {"tolerations": [{"key": "other", "operator": "Exists"}]}}
        api.patch("Pod", "greedy", tolerate, "default")
        until(lambda: attempts() == 2)
        api.patch("Node", "only", {"spec": {"taints": None}})
        until(lambda: attempts() == 3 and FULL in reason())

        assert [TAINTED in each["message"] for each in failures()] == [True, True]
