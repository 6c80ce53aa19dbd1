"""Read articles from whatever a PubMed user brings."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..core.errors import InputError
from ..core.files import STDIN, display_name, naming_errors, open_bytes
from ..core.records import Article
from .items import Item, Problem, parsed

# Files that lie beside articles in a download, and hold none.
_COMPANIONS = (".md5", ".md", ".jpg", ".jpeg", ".png", ".gif", ".tif", ".tiff", ".pdf", ".dtd")


def list_files(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The files, with each folder's files in order of name. It fails early on a missing one."""
    files = []
    for path in map(Path, paths):
        if path.is_dir():
            if not (
                within := sorted(file for file in path.rglob("*") if _holds_articles(file, path))
            ):
                raise InputError(f"{path}: the folder has no files to read")
            files += within
        elif path.exists() or str(path) == STDIN:
            files.append(path)
        else:
            raise InputError(f"{path}: no such file or folder")
    return list(dict.fromkeys(files))


def _holds_articles(file: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
    is_note = file.suffix.lower() in _COMPANIONS or file.stem.upper() == "README"
    return file.is_file() and not is_hidden and not is_note


def read_items(path: Path, text_column: str | None = None, within: Path = Path()) -> Iterator[Item]:
    """`within` is the folder that a relative path starts from."""
    from .detect import read_stream

    with naming_errors(display_name(path)), open_bytes(within / path) as stream:
        yield from read_stream(
            stream, "stdin" if str(path) == STDIN else path.as_posix(), text_column
        )


def read(
    *paths: str | os.PathLike[str],
    text_column: str | None = None,
    on_problem: Callable[[str], None] = warnings.warn,
) -> Iterator[Article]:
    """The articles of files or folders, one at a time.

    A bad record goes to `on_problem` and reading goes on. A bad file raises `InputError`.
    """
    for path in list_files(paths):
        for item in parsed(read_items(path, text_column)):
            if isinstance(item, Problem):
                on_problem(f"{display_name(path)}: {item.message}")
            else:
                yield item
