"""535: one codec encodes the text, and decodes it again."""

from typing import Any


class Adapter:
    def __init__(self, codec: Any) -> None:
        self.codec = codec()

    def call(self, text: str) -> Any:
        return self.codec.decode(self.codec.encode(text))
