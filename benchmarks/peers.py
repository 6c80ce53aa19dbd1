"""The other side of each comparison in speed.py, on one thread."""

import random
import time

import numpy as np

from spacy_ppi.models.paper.dynamic import DynamicModel
from spacy_ppi.models.paper.sentences import as_sentence


def parse_pubmed(path):
    import pubmed_parser

    return sum(1 for _ in pubmed_parser.parse_medline_xml(str(path)))


def bert_seconds(candidates, sample=48):
    """An estimate for all the pairs from a sample of them, batched by length."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer, bert = (
        kind.from_pretrained("google-bert/bert-base-uncased") for kind in (AutoTokenizer, AutoModel)
    )
    texts = [
        candidate.text[candidate.start : candidate.end]
        for candidate in candidates
        for _ in candidate.pairs
    ]
    chosen = sorted(random.Random(0).sample(texts, sample), key=len)
    start = time.perf_counter()
    with torch.inference_mode():
        for first in range(0, sample, 4):
            bert(
                **tokenizer(
                    chosen[first : first + 4], padding=True, truncation=True, return_tensors="pt"
                )
            )
    return (time.perf_counter() - start) * len(texts) / sample


def training_rate(candidates):
    from spacy_ppi.models.neural.trainable import TrainableModel

    model = TrainableModel(start_from="bundled")
    model.fit([], [], None)
    start = time.perf_counter()
    for first in range(0, len(candidates), 48):
        scores, backprop = model.begin_update(candidates[first : first + 48])
        backprop(scores)
        model.finish_update(0.0)
    return len(candidates) / (time.perf_counter() - start)


def dynamic_model_seconds(candidates, seconds):
    """Both score each sentence under ten chains and decode it. hmmlearn decodes under only one."""
    from hmmlearn.hmm import CategoricalHMM

    sentences = [
        as_sentence(candidate)._replace(label=n % 10) for n, candidate in enumerate(candidates)
    ]
    model = DynamicModel()
    model.labels = tuple("abcdefghij")
    model.count(sentences)
    model.set_discounts((0.5, 0.5))
    chains = []
    for type_ in range(10):
        chain = CategoricalHMM(2, n_features=len(model.chain.emissions), implementation="scaling")
        *chain.transmat_, chain.startprob_ = np.exp(model.chain.transitions[..., type_])
        chain.emissionprob_ = np.exp(model.chain.emissions[..., type_].T)
        chains.append(chain)

    def with_hmmlearn():
        for sentence in sentences:
            ids = model.word_ids([sentence])[0][:, None]
            chains[np.argmax([chain.score(ids) for chain in chains] + model.chain.prior)].decode(
                ids
            )

    return (
        seconds(lambda: (model.posteriors(sentences), model.tag(sentences)), 3),
        seconds(with_hmmlearn),
        len(sentences),
    )
