"""An outside reader: a multilingual sentence encoder that nothing in the product uses."""

from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@torch.no_grad()
def nearest(texts: Sequence[str], topics: Sequence[str]) -> list[str]:
    """For each text, the topic closest in meaning."""
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)

    def meanings(batch: Sequence[str]) -> Tensor:
        inputs = tokenizer(list(batch), padding=True, return_tensors="pt")
        mask = inputs["attention_mask"][..., None]
        means = (encoder(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)
        # Centred, or what all classical verse has in common would decide.
        return torch.nn.functional.normalize(means - means.mean(0))

    return [topics[best] for best in (meanings(texts) @ meanings(topics).T).argmax(1)]
