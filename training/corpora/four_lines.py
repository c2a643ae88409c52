"""A corpus small enough to learn by heart. It is its own held-out text, so scores show recall."""

from training.corpora.document import Document, Split

LINES = """저 언덕 너머 바람이 불어오면
그대 이름을 가만히 불러 봐요
별이 지는 새벽 창가에 앉아
오지 않는 편지를 기다려요"""


def load() -> list[Document]:
    return [Document(LINES, split=split) for split in Split]
