"""271: one codec writes the strings, and another reads them back."""

from typing import Any, List


class Adapter:
    def __init__(self, codec: Any) -> None:
        self.codec = codec

    def call(self, strings: List[str]) -> Any:
        text = self.codec().encode(strings)
        if not isinstance(text, str):
            raise TypeError(f"encode returned {type(text).__name__}, and not str")
        return self.codec().decode(text)
