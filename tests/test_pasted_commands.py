"""macOS's zsh has no comments at its prompt: a pasted `# remark` becomes a command's arguments."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
HERE_DOCUMENT = re.compile(r"<<-? *['\"]?(\w+).*?^ *\1$", re.MULTILINE | re.DOTALL)
QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*["]""")
INLINE = re.compile(r"`((?:kubectl|kubelings|make) [^`\n]*)`")


def comments_in(markdown):
    scripts = INLINE.findall(markdown) + [
        text
        for language, text in BLOCK.findall(markdown)
        if language in ("sh", "bash", "shell", "zsh", "console")
        or (not language and text.startswith(("kube", "make")))
    ]
    bare = "\n".join(QUOTED.sub("''", HERE_DOCUMENT.sub("", script)) for script in scripts)
    return re.findall(r"^.*\S +#.*$", bare, re.MULTILINE)


@pytest.mark.parametrize(
    ("script", "found"),
    [
        ("make run  # start", True),
        ("echo 'a # b' ${#c}", False),
        ("kubectl apply -f - <<'EOF'\na: b  # c\nEOF", False),
    ],
)
def test_a_comment_is_told_from_other_uses_of_its_sign(script, found):
    assert bool(comments_in(f"```sh\n{script}\n```\n")) == found


def test_no_command_that_a_reader_may_paste_ends_in_a_comment():
    pages = [*ROOT.glob("*.md")]
    for folder in ("docs", "exercises", "kubelings"):
        pages += (ROOT / folder).rglob("*.md")
    assert len(pages) > 100
    found = {str(page.relative_to(ROOT)): comments_in(page.read_text()) for page in pages}
    assert {name: lines for name, lines in found.items() if lines} == {}
