"""385: the solution builds a `NestedInteger`."""

from typing import Any, List, Optional


class NestedInteger:
    def __init__(self, value: Optional[int] = None) -> None:
        self._integer = value
        self._items: List["NestedInteger"] = []

    def isInteger(self) -> bool:
        return self._integer is not None

    def getInteger(self) -> Optional[int]:
        return self._integer

    def getList(self) -> Optional[List["NestedInteger"]]:
        return None if self.isInteger() else self._items

    def setInteger(self, value: int) -> None:
        self._integer = value

    def add(self, elem: "NestedInteger") -> None:
        self._integer = None
        self._items.append(elem)


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def plain(self, nested: Any) -> Any:
        if not isinstance(nested, NestedInteger):
            return repr(nested)
        items = nested.getList()
        return nested.getInteger() if items is None else [self.plain(item) for item in items]

    def call(self, text: str) -> Any:
        return self.plain(self.solution().deserialize(text))
