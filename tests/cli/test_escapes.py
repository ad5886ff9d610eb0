"""Text from the cluster or a scrape reaches the terminal without its escape codes."""

import yaml

from tests.objects import pod

ESCAPES = "\x1b]0;TITLE\x07\x1b[2J\x9b[b]x[/nope]"
SHOWN = "?]0;TITLE??[2J?[b]x[/nope]"


def test_check_and_plain_watch_show_a_value_as_text(learner):
    learner.run("start", "first-pod")
    web = pod("web", {"env": [{"name": "GREETING", "value": ESCAPES}]})
    learner.file("first-pod", "pod.yaml").write_text(yaml.safe_dump(web))
    wide = {"COLUMNS": "200"}
    for ran in (
        learner.run("check", expect=1, env=wide),
        learner.run("watch", "--plain", input="q", env=wide),
    ):
        assert SHOWN in ran.stdout and "\x1b" not in ran.stdout + ran.stderr


def test_gpu_judge_shows_a_label_as_text(offline_learner):
    scrape = f'DCGM_FI_DEV_XID_ERRORS{{gpu="{ESCAPES}",err_msg="{ESCAPES}"}} 79\n'
    ran = offline_learner.run("gpu", "judge", "-", input=scrape, expect=1)
    assert "TITLE" in ran.stdout and "\x1b" not in ran.stdout + ran.stderr
