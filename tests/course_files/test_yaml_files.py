import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubelings.checking import Answers
from kubelings.course.manifests import fingerprint, read_answers, read_manifests
from kubelings.course.yaml_files import MAX_BYTES, read_documents
from kubelings.errors import BadFile

BOMB = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("a:\n\tb: 1\n", 2, "has a tab"),
        ("a: 1\nb: 2\na: 3\n", 3, '"a" is set twice; first on line 1'),
        ("a: 1\nb: \u201cgpu\u201d\n", 2, "curly quotes"),
        ("a:\n\xa0\xa0b: 1\n", 2, "no-break spaces"),
        ("a:\xa01\nb: 2\n", 1, "no-break spaces"),
        ("```yaml\na: 1\n```\n", 1, "code fence"),
        ("a:\n  b: 1\n c: 2\n", 3, "not valid YAML"),
        ("a: 1\nb: !!binary aGk=\n", 2, "no meaning here"),
        (b"a: 1\nb: caf\xe9\n", 2, "not UTF-8"),
        ("a: 1\n\x00", 2, "control character"),
        ("#" * (MAX_BYTES + 1), None, "larger than 256 KiB"),
        (BOMB, None, "expands to more than"),
        ("---\n".join([BOMB[: BOMB.index("a5:")]] * 100), None, "expands to more than"),
        ("a: &a [*a]\n", None, "expands to more than"),
        ("[" * 5000, None, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20].encode("unicode_escape").decode(),
)
def test_a_bad_file_gets_its_line_and_cause(tmp_path, content, line, cause):
    path = tmp_path / "a.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(BadFile) as error:
        read_documents(path, "a.yaml")
    assert (error.value.file, error.value.line) == ("a.yaml", line)
    assert cause in error.value.problem


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, encoding, line_end):
    def saved(text):
        (tmp_path / "a").write_bytes(f"\ufeff{text}".replace("\n", line_end).encode(encoding))
        return tmp_path / "a"

    clean = "a: caf\xe9\nb: |\n  one\n  two\n"
    assert read_documents(saved(clean))[0].value == {"a": "caf\xe9", "b": "one\ntwo\n"}
    with pytest.raises(BadFile, match="a:6: has a tab"):
        read_documents(saved(f"{clean}c:\n\td: 1\n"))


def test_dates_equals_signs_and_quoted_curly_quotes_stay_text(tmp_path):
    (tmp_path / "a").write_text('a: 2026-01-02\nb: =\nc: "\u201cx\u201d"\n', "utf-8")
    assert read_documents(tmp_path / "a")[0].value == {
        "a": "2026-01-02",
        "b": "=",
        "c": "\u201cx\u201d",
    }


def test_an_object_without_a_name_is_pointed_at(tmp_path):
    (tmp_path / "a").write_text("apiVersion: v1\nkind: Pod\nmetadata:\n  labels: {}\n")
    with pytest.raises(BadFile, match=r"a:3: metadata\.name is missing"):
        read_manifests(tmp_path / "a", "a")


PIECES = [*"-:[]{},&*!|>'\"#?\t\n ", "a", "1", "0x", "\n  ", ": ", "---\n", "<<", "kind", "!!int "]


@given(st.lists(st.sampled_from(PIECES)).map(lambda parts: "".join(parts).encode()) | st.binary())
def test_any_file_is_read_or_refused_cleanly(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzz.yaml"
    path.write_bytes(content)
    for read in (read_manifests, read_answers):
        try:
            result = read(path, "fuzz.yaml")
        except BadFile as error:
            assert str(error).startswith("fuzz.yaml:")
        else:
            assert fingerprint(result if isinstance(result, dict) else len(result))


@pytest.mark.parametrize(
    ("written", "right", "is_right"),
    [
        ("Worker-2 ", "worker-2", True),
        ("node/worker-2", "worker-2", True),
        (["worker-2"], "worker-2", True),
        ("worker-3 and WORKER-1", ["worker-1", "worker-3"], True),
        ("300", 300, True),
        (300.0, 300, True),
        ("Yes", True, True),
        ([], [], True),
        ("none", [], True),
        (0, 0, True),
        (None, [], False),
        (["worker-1", "worker-2"], "worker-2", False),
        (["worker-1", "worker-2", "worker-3"], ["worker-1", "worker-3"], False),
        (30, 300, False),
        ({"a": 1}, "a", False),
    ],
)
def test_answers_are_judged_by_meaning(written, right, is_right):
    assert Answers({"The_Answer": written}).expect("the-answer", "?", right).met is is_right


@given(st.lists(st.from_regex(r"[a-z]{1,5}-[0-9]", fullmatch=True), min_size=1), st.randoms())
def test_order_and_case_never_matter_and_a_wrong_answer_leaks_nothing(names, random):
    written = [random.choice([name, name.upper()]) for name in random.sample(names, len(names))]
    assert Answers({"a": random.choice([written, ", ".join(written)])}).expect("a", "?", names)
    wrong = Answers({"a": "other"}).expect("a", "?", names)
    assert not wrong and not any(name in wrong.detail for name in names)
