"""Toasts for the learner: plain notices, and errors."""

import logging
from typing import Any

from textual.app import App

from kubelings.errors import KubelingsError, explain_os_error
from kubelings.text import printable

_CHARACTERS_READ_A_SECOND = 15


def show_notice(app: App[Any], text: str) -> None:
    app.notify(printable(text), markup=False, timeout=3 + len(text) / _CHARACTERS_READ_A_SECOND)


def show_error(app: App[Any], error: KubelingsError | OSError) -> None:
    text = str(explain_os_error(error) if isinstance(error, OSError) else error)
    logging.getLogger(__name__).warning("%s", text)
    app.notify(printable(text), markup=False, severity="error", timeout=10)
