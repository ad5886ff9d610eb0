"""The colours, and which set to start with."""

import os
from dataclasses import replace

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from kubelings.errors import BadInput

DARK = Theme(
    "dark",
    primary="#79a8ff",
    secondary="#6fd0dd",
    accent="#c4a2ff",
    success="#7bd88f",
    warning="#f0c062",
    error="#ff8585",
    foreground="#d9dfeb",
    background="#11151e",
    surface="#1a202d",
    panel="#222a3b",
    variables={"quiet": "#8b96ad", "rule": "#39445c"},
)
LIGHT = Theme(
    "light",
    primary="#2257c4",
    secondary="#0a6f80",
    accent="#7440c0",
    success="#17753a",
    warning="#8f5b00",
    error="#c22b35",
    foreground="#212836",
    background="#fcfcfd",
    surface="#eef1f6",
    panel="#e0e6f0",
    dark=False,
    variables={"quiet": "#5d687d", "rule": "#b9c2d3"},
)
# The terminal's own ink and paper.
COLOURLESS = replace(
    BUILTIN_THEMES["ansi-dark"],
    name="colourless",
    variables=BUILTIN_THEMES["ansi-dark"].variables
    | {"quiet": "ansi_default", "rule": "ansi_default"}
    | {"input-cursor-text-style": "reverse", "block-cursor-text-style": "reverse"},
)


def starting_theme() -> Theme:
    chosen = os.environ.get("KUBELINGS_THEME", "")
    if chosen not in ("", DARK.name, LIGHT.name):
        raise BadInput(f'There is no theme "{chosen}".', "Set KUBELINGS_THEME to dark or light.")
    if os.environ.get("NO_COLOR"):
        return COLOURLESS
    paper = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return LIGHT if chosen == LIGHT.name or (not chosen and paper in ("7", "15")) else DARK


def ansi_palette(theme: Theme) -> TerminalTheme:
    """Map the sixteen ANSI colours, as used in the shell pane, to a theme's."""

    def rgb(colour: str | None) -> tuple[int, int, int]:
        return Color.parse(colour or "").rgb

    hues = [theme.error, theme.success, theme.warning, theme.primary, theme.accent, theme.secondary]
    black, white = (theme.panel, theme.foreground) if theme.dark else (theme.foreground, "#b9c2d3")
    normal = [rgb(colour) for colour in (black, *hues, white)]
    bright = [rgb(colour) for colour in (theme.variables["quiet"], *hues, "#ffffff")]
    return TerminalTheme(rgb(theme.background), rgb(theme.foreground), normal, bright)
