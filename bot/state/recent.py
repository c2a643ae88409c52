"""A mapping that keeps only the entries written last."""

from collections import OrderedDict


class Recent[Value](OrderedDict[str, Value]):
    def __init__(self, most: int = 20_000) -> None:
        super().__init__()
        self._most = most

    def __setitem__(self, key: str, value: Value) -> None:
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > self._most:
            self.popitem(last=False)
