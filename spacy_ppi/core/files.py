"""Opening users' files, and writing results so that a half-written one is never seen."""

from __future__ import annotations

import io
import os
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from isal import igzip, isal_zlib

from .errors import InputError

STDIN = "-"
MAX_RECORD_BYTES = 64 * 2**20
_DAMAGED: Any = (isal_zlib.error, tarfile.TarError)


def display_name(path: Path) -> str:
    return "standard input" if str(path) == STDIN else str(path)


@contextmanager
def naming_errors(name: object) -> Iterator[None]:
    """Report whatever stops the reading of a file as one line that names it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except UnicodeDecodeError:
        raise InputError(f"{name}: the file is not UTF-8 text; save it again as UTF-8") from None
    except EOFError:
        raise InputError(f"{name}: the compressed file is truncated") from None
    except _DAMAGED as error:
        raise InputError(f"{name}: the archive is truncated or damaged ({error})") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """A file or standard input, decompressed if it is compressed, whatever its extension."""
    with open(
        sys.stdin.fileno() if str(path) == STDIN else path, "rb", closefd=str(path) != STDIN
    ) as raw:
        yield decompressed(raw)


def decompressed(raw: Any) -> IO[bytes]:
    stream: IO[bytes] = igzip.open(raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
    return stream


def text_lines(stream: IO[bytes]) -> Iterator[str]:
    """Lines that end in "\\n", whatever the file ends them with."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig")
    while line := text.readline(MAX_RECORD_BYTES):
        check_size(len(line) + 1)
        yield line


def check_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise InputError(f"a record is larger than the limit of {MAX_RECORD_BYTES // 2**20} MB")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden file to write, which takes the place of `path` only if the block ends well."""
    if path.exists() and not (path.is_file() or path.is_dir()):  # such as /dev/null, or a pipe
        yield path
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None
    finally:
        if partial.exists():
            partial.unlink()
