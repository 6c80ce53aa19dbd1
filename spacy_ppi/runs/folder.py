"""A result folder: one shard for each input, and a record of the settings that made them.

A shard's name holds a digest of its input's path and of its content, so a finished input is
recognised by a listing alone, and there is no index that a crash could leave out of step.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from ..core.errors import InputError
from ..core.files import replacing
from ..core.records import RESULT_FORMAT, Json
from ..core.resources import DATA
from ..network.shards import SETTINGS_FILE, SHARD_SUFFIX, read_settings
from .analyser import Settings

_FETCHED = "zz-pubmed"  # sorts after the files: what was just fetched is the newest
_BLOCK = 2**20
_MODEL_FILES = ("lexicon.npz", "recogniser.npz", "ranker.json", "interactions.npz")


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as stream:
            size, head = path.stat().st_size, stream.read(_BLOCK)
            digest.update(b"%d" % size + head)
            if head.startswith(
                b"\x1f\x8b"
            ):  # gzip ends in a checksum, so the rest need not be read
                stream.seek(max(size - _BLOCK, 0))
            while block := stream.read(_BLOCK):
                digest.update(block)
    return digest.hexdigest()[:16]


def _describe(settings: Settings) -> Json:
    files = sorted(p for p in settings.model.rglob("*") if p.is_file()) if settings.model else []
    return {
        "bundled models": _digest(DATA / name for name in _MODEL_FILES),
        "--model": settings.model and (_digest(files) if files else str(settings.model)),
        "--lexicon": settings.lexicon and hashlib.sha256(settings.lexicon).hexdigest()[:16],
        "--replace-lexicon": settings.replace_lexicon,
        "--entities": "given" if settings.given_entities else "found",
        "--min-score": settings.min_score,
        "--text-column": settings.text_column,
    }


class ResultFolder:
    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, wanted = path.absolute(), _describe(settings)
        if (path / SETTINGS_FILE).exists():
            stored = read_settings(path)["settings"]
            changed = ", ".join(name for name, value in wanted.items() if stored.get(name) != value)
            if changed and any(path.glob(f"*{SHARD_SUFFIX}")):
                raise InputError(
                    f"{path}: its results have other settings ({changed}); use a new folder"
                )
        elif path.is_file() or any(not file.name.startswith(".") for file in path.glob("*")):
            raise InputError(
                f"{path}: it is not empty and is not a result folder; use a new folder"
            )
        with replacing(path / SETTINGS_FILE) as partial:
            partial.write_text(
                json.dumps(
                    {
                        "format": RESULT_FORMAT,
                        "spacy_ppi": version("spacy_ppi"),
                        "settings": wanted,
                    },
                    indent=2,
                ),
                "utf-8",
            )
        for left_over in path.glob(".*.partial"):
            left_over.unlink(missing_ok=True)
        self._shards: dict[str, list[Path]] = {}
        for shard in self.path.glob(f"*{SHARD_SUFFIX}"):
            self._shards.setdefault(_input_of(shard), []).append(shard)

    def shard_for(self, source: Path) -> Path:
        place = hashlib.sha256(bytes(source.resolve())).hexdigest()[:8]
        name = re.sub(r"[^A-Za-z0-9_.-]", "_", source.name)[-120:].lstrip(".")
        return self.path / f"{name}.{place}.{_digest([source])}{SHARD_SUFFIX}"

    def remove_outdated(self, shard: Path) -> None:
        """Delete the shards of this input's earlier contents, once its new one is whole."""
        for other in self._shards.get(_input_of(shard), ()):
            if other != shard:
                other.unlink(missing_ok=True)

    def new_fetched_shard(self) -> Path:
        numbers = (
            int(shard.name.split(".")[1])
            for shard in self.path.glob(f"{_FETCHED}.*.eutils{SHARD_SUFFIX}")
        )
        return self.path / f"{_FETCHED}.{max(numbers, default=0) + 1:06}.eutils{SHARD_SUFFIX}"


def _input_of(shard: Path) -> str:
    return shard.name.removesuffix(SHARD_SUFFIX).rpartition(".")[0]
