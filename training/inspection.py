"""`tiji-train inspect`."""

from training.corpora.document import digest
from training.own import Corpus

SHOWN = 3


def facts(corpus: Corpus) -> dict[str, object]:
    return {
        "documents": len(corpus.documents),
        "characters": corpus.characters,
        "digest": digest(corpus.documents),
        "language": corpus.language,
        "private": corpus.private,
        "dropped": dict(sorted(corpus.dropped.items())),
        "shortfall": corpus.shortfall,
        "samples": [{"title": d.title, "text": d.text[:200]} for d in corpus.documents[:SHOWN]],
    }


def account(corpus: Corpus) -> str:
    size = f"{len(corpus.documents):,} documents, {corpus.characters:,} characters"
    lines = [f"{corpus.language.title()}: {size}. Digest: {digest(corpus.documents)}"]
    lines += [f"Dropped {count:,}: {reason}" for reason, count in corpus.dropped.most_common()]
    if corpus.private:
        lines.append("These are people's messages, so the model will serve only a named audience.")
    for document in corpus.documents[:SHOWN]:
        lines += ["", f"[{document.title}] " * bool(document.title) + document.text[:200]]
    return "\n".join(lines + ["", corpus.shortfall or ""] * bool(corpus.shortfall))
