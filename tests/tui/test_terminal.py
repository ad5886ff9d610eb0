import random

import pytest

from kubelings.ui.tui.terminal.emulator import SCROLLBACK_LINES, Emulator
from kubelings.ui.tui.terminal.keystrokes import encode_key, encode_paste


def fed(*chunks, lines=3):
    emulator = Emulator(12, lines, lambda reply: None)
    for chunk in chunks:
        emulator.feed(chunk)
    return emulator


def shown(emulator):
    return [emulator.text(y) for y in range(emulator.lines)]


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (b"$ vi\x1b[?1049h\x1b[Hfile\x1b[?1049l!", ["$ vi!", "", ""]),
        (b"a\x1b[3b", ["aaaa", "", ""]),
        (b"1\r\n2\r\n3\x1b[2S", ["3", "", ""]),
        (b"1\r\n2\x1b[T", ["", "1", "2"]),
        (b"1\x1b[H\x1b[M", ["", "", ""]),
        (b"\x1b(0lqk\x1b(Bq", ["┌─┐q", "", ""]),
        (b"a\x1bPzz\x1b\\\x1b[0%m\x1b[>4;2m\x1b[?4m\x1b[4:3m\x1b[=5u\x1b[2 qb", ["ab", "", ""]),
        ("é漢字".encode(), ["é漢字", "", ""]),
    ],
)
def test_output_reads_the_same_however_it_is_cut_up(output, expected):
    assert shown(fed(output)) == expected
    assert shown(fed(*(bytes([byte]) for byte in output))) == expected


def test_scrollback_keeps_colours_and_is_bounded():
    emulator = fed(b"x\r\n" * SCROLLBACK_LINES, b"\x1b[31mred\r\n\n\n")
    assert len(emulator.scrollback) == SCROLLBACK_LINES
    assert [(run.text, run.look.fg) for run in emulator.runs(-1)] == [("red", "red")]


def test_a_pane_that_shrinks_loses_no_line():
    emulator = fed(b"1\r\n2\r\n$", lines=9)
    emulator.resize(3, 12)
    assert shown(emulator) == ["1", "2", "$"]
    emulator.resize(2, 12)
    assert (emulator.text(-1), shown(emulator), emulator.cursor.y) == ("1", ["2", "$"], 1)


def test_a_program_is_told_where_the_cursor_is():
    replies = []
    Emulator(12, 3, replies.append).feed(b"ab\x1b[6n")
    assert replies == ["\x1b[1;3R"]


def test_no_output_breaks_the_terminal_for_good():
    chance = random.Random(5)
    pieces = [b"\x1b[", b"\x1b", b"?", b";", b"3", b"99", b"1049", b"\r\n", "漢²".encode(), b"\xff"]
    pieces += [bytes([letter]) for letter in b"ABCDHJKLMPSTX@bdhlmnr678#("]
    for _ in range(150):
        emulator = fed(b"".join(chance.choices(pieces, k=150)))
        emulator.resize(chance.randint(1, 5), 12)
        shown(emulator)
        emulator.feed(b"\x1b\\\x07m\x1bcok")
        assert emulator.text(0) == "ok"


@pytest.mark.parametrize(
    ("key", "character", "sent"),
    [
        ("é", "é", "é"),
        ("question_mark", "?", "?"),
        ("ctrl+c", None, "\x03"),
        ("backspace", "\x08", "\x7f"),
        ("up", None, "\x1b[A"),
        ("ctrl+left", None, "\x1b[1;5D"),
        ("delete", None, "\x1b[3~"),
        ("alt+b", "b", "\x1bb"),
        ("alt+full_stop", None, "\x1b."),
        ("shift+enter", None, "\r"),
        ("super+c", None, ""),
        ("left_shift", None, ""),
    ],
)
def test_keys_are_sent_as_an_xterm_sends_them(key, character, sent):
    assert encode_key(key, character) == sent


def test_pasted_text_cannot_close_its_own_brackets():
    assert encode_paste("a\n\x1b[201~b", bracketed=True) == "\x1b[200~a\r[201~b\x1b[201~"
