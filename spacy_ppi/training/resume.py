"""`spacy train`, carried on from its last checkpoint if it was stopped."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

import spacy
from spacy.cli.train import train

from ..core import archive
from ..core.records import Json

_MODEL = "components.ppi_interaction.model"


def _steps(pipeline: Path) -> int:
    return int(
        archive.unpack((pipeline / "ppi_interaction" / "model").read_bytes())[0].get("steps", 0)
    )


def train_resuming(config: Path, output: Path, overrides: Json) -> None:
    """The learn rate goes on falling from where it was. The optimizer's moments start afresh."""
    last, checkpoint, progress = (
        output / "model-last",
        output / "checkpoint",
        output / "unfinished.json",
    )
    training = spacy.util.load_config(config, overrides)["training"]
    if progress.exists() and (last / "ppi_interaction" / "model").exists():
        state = json.loads(progress.read_text("utf-8"))
        if state["config"] == [config.read_text("utf-8"), overrides]:
            left = max(state["left"] - _steps(last), 1)
            shutil.rmtree(checkpoint, ignore_errors=True)
            shutil.copytree(last, checkpoint)
            rate = (
                training["optimizer"]["learn_rate"]["initial_rate"] * left / training["max_steps"]
            )
            resumed = {
                f"{_MODEL}.start_from": str(checkpoint),
                "training.max_steps": left,
                "training.optimizer.learn_rate.initial_rate": rate,
                "training.seed": left,
            }
            return _train(
                config,
                output,
                overrides,
                resumed | {"training.optimizer.learn_rate.warmup_steps": min(20, left - 1)},
                left,
            )
    shutil.rmtree(last, ignore_errors=True)
    return _train(config, output, overrides, {}, training["max_steps"])


def _train(config: Path, output: Path, overrides: Json, resumed: Json, left: int) -> None:
    output.mkdir(parents=True, exist_ok=True)
    progress = output / "unfinished.json"
    progress.write_text(
        json.dumps({"config": [config.read_text("utf-8"), overrides], "left": left}), "utf-8"
    )
    train(config, output, overrides=overrides | resumed)
    progress.unlink()
    shutil.rmtree(output / "checkpoint", ignore_errors=True)
