"""From a key's name back to the bytes that an xterm would have sent for it."""

_PLAIN = {
    "enter": "\r",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "escape": "\x1b",
    "backspace": "\x7f",
    "space": " ",
    "ctrl+backspace": "\x17",
    "ctrl+space": "\0",
    "ctrl+@": "\0",
    "ctrl+left_square_bracket": "\x1b",
    "ctrl+backslash": "\x1c",
    "ctrl+circumflex_accent": "\x1e",
    "ctrl+underscore": "\x1f",
    "ctrl+slash": "\x1f",
    "full_stop": ".",
}
_CURSOR = {"up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "end": "F"}
_FIRST_FUNCTIONS = {"f1": "P", "f2": "Q", "f3": "R", "f4": "S"}
_NUMBERED = {"insert": 2, "delete": 3, "pageup": 5, "pagedown": 6} | {
    f"f{number}": code for number, code in enumerate((15, 17, 18, 19, 20, 21, 23, 24), start=5)
}
_MODIFIER_BITS = {"shift": 1, "alt": 2, "ctrl": 4}


def encode_key(key: str, character: str | None, *, application_cursor: bool = False) -> str:
    """Encode a key. It is empty for one that a terminal has no way to send."""
    *modifiers, name = key.split("+")
    if any(modifier not in _MODIFIER_BITS for modifier in modifiers):
        return ""
    code = 1 + sum(_MODIFIER_BITS[modifier] for modifier in modifiers)
    if letter := _CURSOR.get(name) or _FIRST_FUNCTIONS.get(name):
        if modifiers:
            return f"\x1b[1;{code}{letter}"
        return f"\x1b[{letter}" if name in _CURSOR and not application_cursor else f"\x1bO{letter}"
    if number := _NUMBERED.get(name):
        return f"\x1b[{number};{code}~" if modifiers else f"\x1b[{number}~"
    if "alt" in modifiers:
        rest = encode_key(key.replace("alt+", ""), character)
        return rest and f"\x1b{rest}"
    if key in _PLAIN:
        return _PLAIN[key]
    if len(name) == 1 and name.isascii() and name.isalpha() and "ctrl" in modifiers:
        return chr(ord(name) & 0x1F)
    if len(name) == 1 and not character:
        return name.upper() if "shift" in modifiers else name
    return character or _PLAIN.get(name, "")


def encode_paste(text: str, *, bracketed: bool) -> str:
    """Encode pasted text without its escape characters, which could end the brackets early."""
    text = text.replace("\x1b", "").replace("\r\n", "\r").replace("\n", "\r")
    return f"\x1b[200~{text}\x1b[201~" if bracketed else text
