"""The bytes of a saved model: settings as JSON and arrays, with a format version. No pickle."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .records import Json

FORMAT = 1
Arrays = dict[str, NDArray[Any]]


def pack(settings: Json, arrays: Mapping[str, Any] | None = None, compress: bool = False) -> bytes:
    stream = io.BytesIO()
    header = json.dumps({"format": FORMAT, **settings}).encode()
    contents: Json = {"settings": np.frombuffer(header, np.uint8), **(arrays or {})}
    (np.savez_compressed if compress else np.savez)(stream, **contents)
    return stream.getvalue()


def unpack(data: bytes) -> tuple[Json, Arrays]:
    try:
        arrays = dict(np.load(io.BytesIO(data)))
        settings = json.loads(arrays.pop("settings").tobytes())
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise InputError("the saved model is damaged or is not one of spacy_ppi's") from error
    if (found := settings.pop("format")) > FORMAT:
        raise InputError(f"the saved model has format {found}; upgrade spacy_ppi to open it")
    return settings, arrays
