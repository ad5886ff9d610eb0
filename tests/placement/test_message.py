import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubelings.placement.message import parse_message
from kubelings.placement.reasons import Cause

WORDINGS = {
    "node(s) had taint {a.b/c: gpu}, that the pod didn't tolerate": Cause.TAINT,
    "node(s) had taint {node-role.kubernetes.io/master: }, that the pod didn't tolerate": (
        Cause.TAINT
    ),
    "node(s) had untolerated taint {workload: 4}": Cause.TAINT,
    "node(s) had untolerated taint {node.kubernetes.io/unreachable: }": Cause.TAINT,
    "node(s) had untolerated taint(s)": Cause.TAINT,
    "node(s) were unschedulable": Cause.CORDONED,
    "node(s) didn't match Pod's node affinity/selector": Cause.NODE_LABELS,
    "node(s) didn't satisfy plugin(s) [NodeAffinity]": Cause.NODE_LABELS,
    "Insufficient nvidia.com/gpu": Cause.RESOURCE,
    "Too many pods": Cause.POD_COUNT,
    "node(s) had volume node affinity conflict": Cause.VOLUME_ELSEWHERE,
    "node(s) didn't match PersistentVolume's node affinity": Cause.VOLUME_ELSEWHERE,
    "pod has unbound immediate PersistentVolumeClaims": Cause.CLAIM_UNBOUND,
    "node(s) didn't match pod topology spread constraints": Cause.SPREAD_SKEW,
    "node(s) didn't match pod topology spread constraints (missing required label)": (
        Cause.SPREAD_LABEL
    ),
    "node(s) didn't satisfy existing pods anti-affinity rules": Cause.REPELLED,
    "node(s) were out of coffee, and of tea": None,
}
NO_HELP = "0/9 nodes are available: 9 Preemption is not helpful for scheduling."
TAILS = [
    "",
    f" preemption: {NO_HELP}",
    f" preemption: {NO_HELP}.",
    f" no new claims to deallocate, preemption: {NO_HELP}",
    " preemption: not eligible due to preemptionPolicy=Never.",
    " not found",
]


@given(
    st.lists(st.tuples(st.integers(1, 5000), st.sampled_from(list(WORDINGS))), min_size=1),
    st.sampled_from(TAILS),
)
def test_any_mixture_of_wordings_is_split_back_into_its_reasons(reasons, tail):
    listed = ", ".join(f"{count} {text}" for count, text in reasons)
    message = parse_message(f"0/9 nodes are available: {listed}.{tail}")
    assert message.total_nodes == 9
    assert [(each.count, each.text) for each in message.clauses] == reasons
    assert [each.cause for each in message.clauses] == [WORDINGS[text] for _, text in reasons]
    assert all(each.plugin for each in message.remarks + message.preemption)


PIECES = ["0/3 nodes are available: ", "preemption: ", ", ", ". ", "2 ", "{", "}", "{x}", "\n"]


@given(st.lists(st.sampled_from([*PIECES, *WORDINGS]) | st.text(max_size=5)).map("".join))
def test_mangled_text_is_survived_and_nothing_is_invented(text):
    message = parse_message(text)
    assert message.text == text
    for clause in message.clauses + message.remarks + message.preemption:
        assert clause.text in text
        assert clause.plugin or clause.words == clause.text


def test_preemption_keeps_its_own_counts():
    message = parse_message(
        "0/4 nodes are available: 1 node(s) had untolerated taint {dedicated: }, 3 Insufficient "
        "cpu. preemption: 0/4 nodes are available: 1 Insufficient cpu, 1 Preemption is not "
        "helpful for scheduling, 2 No preemption victims found for incoming pod."
    )
    assert message.plain_words() == [
        "1 node: taint dedicated is not tolerated",
        "3 nodes: too little cpu left unrequested",
        "Preemption, 1 node: even with every pod of lower priority evicted: "
        "too little cpu left unrequested",
        "Preemption, 1 node: evicting would not help",
        "Preemption, 2 nodes: no pod of lower priority to evict",
    ]


def test_a_reason_may_have_no_count():
    text = f'0/9 nodes are available: persistentvolumeclaim "x.y" not found. preemption: {NO_HELP}'
    [clause] = parse_message(text).clauses
    assert (clause.count, str(clause)) == (None, "claim x.y does not exist")


@pytest.mark.parametrize("text", ['running PreBind plugin "VolumeBinding": timed out. Sorry.'])
def test_a_message_of_another_shape_is_shown_as_it_is(text):
    assert parse_message(text).plain_words() == [text]
