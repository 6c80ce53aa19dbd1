"""Pretrained encoders from a model hub, refitted to read our vocabulary."""

from __future__ import annotations

from typing import Any

import torch

from ...core.records import Json
from .encoding import Vocabulary


def download(name: str, vocabulary: Vocabulary) -> Any:
    """The encoder, with one embedding for each of our words, pooled from the word's pieces.

    A general encoder cuts "phosphorylation" into five. Whole words train a quarter faster.
    """
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    config = AutoConfig.from_pretrained(name)
    # The layers above it drop features, and drawing these masks takes a tenth of a CPU's time.
    config.update(
        {key: 0.0 for key, value in config.to_dict().items() if "dropout" in key and value}
    )
    transformer = AutoModel.from_pretrained(
        name, config=config, attn_implementation="eager"
    ).float()
    special = [
        tokenizer.pad_token_id,
        tokenizer.unk_token_id,
        tokenizer.mask_token_id,
        tokenizer.sep_token_id,
    ]
    spelt = [" " + word.replace("~", "") for word in vocabulary.words]
    pieces = [[id_] for id_ in special] + tokenizer(spelt, add_special_tokens=False)["input_ids"]
    old = transformer.get_input_embeddings().weight.detach()
    pooled = torch.stack(
        [old[ids or special[1:2]].sum(0) / max(len(ids), 1) ** 0.6 for ids in pieces]
    )
    transformer.set_input_embeddings(torch.nn.Embedding.from_pretrained(pooled))
    transformer.config.vocab_size = len(pooled)
    return transformer


def rebuild(config: Json) -> Any:
    """The same architecture, for saved weights to be loaded into."""
    from transformers import AutoConfig, AutoModel

    return AutoModel.from_config(
        AutoConfig.for_model(**config), attn_implementation="eager"
    ).float()
