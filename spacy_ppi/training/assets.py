"""Check the downloaded assets. spaCy's own command exits 0 on a failed download or a mismatch."""

from __future__ import annotations

import hashlib
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ..core.errors import InputError


def check_assets(root: Path, patterns: Sequence[str], checksums: Path) -> None:
    """Each pattern must match a file under `root`. `checksums` is in the format of sha256sum."""
    known = {
        name: digest for digest, name in map(str.split, checksums.read_text("utf-8").splitlines())
    }
    _unpack_biored(root / "biored")
    for pattern in patterns:
        if not (files := [file for file in root.glob(pattern) if file.is_file()]):
            raise InputError(
                f"{root / pattern}: missing; run `spacy project assets`, or see "
                "docs/training.md for where to get it"
            )
        for file in files:
            content = file.read_bytes()
            if not content or content.lstrip()[:14].lower().startswith(
                (b"<!doctype html", b"<html")
            ):
                raise InputError(
                    f"{file}: it is empty or an error page; delete it and download it again"
                )
            if known.get(file.name, digest := hashlib.sha256(content).hexdigest()) != digest:
                raise InputError(
                    f"{file}: its SHA-256 is not the recorded one; delete it and download it again"
                )


def _unpack_biored(folder: Path) -> None:
    archive = folder / "BIORED.zip"
    if zipfile.is_zipfile(archive) and not (folder / "Train.PubTator").exists():
        with zipfile.ZipFile(archive) as members:
            for name in members.namelist():
                if name.endswith(".PubTator"):
                    (folder / Path(name).name).write_bytes(members.read(name))
