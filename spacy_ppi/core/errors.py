"""The error that users are shown without a traceback."""

from __future__ import annotations


class InputError(ValueError):
    """A file, a setting or a server's reply cannot be used. The message names it and the cause."""
