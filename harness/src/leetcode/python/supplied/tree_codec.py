"""297 and 449: one codec writes the tree, and another reads it back."""

from typing import Any


class Adapter:
    def __init__(self, codec: Any) -> None:
        self.codec = codec

    def call(self, root: Any) -> Any:
        text = self.codec().serialize(root)
        if not isinstance(text, str):
            raise TypeError(f"serialize returned {type(text).__name__}, and not str")
        return self.codec().deserialize(text)
