"""341: the result is all that the iterator yields."""

from typing import Any, List, Optional


class NestedInteger:
    def __init__(self, value: Any) -> None:
        self._integer = value if isinstance(value, int) else None
        self._items = None if isinstance(value, int) else [NestedInteger(item) for item in value]

    def isInteger(self) -> bool:
        return self._items is None

    def getInteger(self) -> Optional[int]:
        return self._integer

    def getList(self) -> Optional[List["NestedInteger"]]:
        return self._items


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def call(self, nested_list: Any) -> List[Any]:
        iterator = self.solution(NestedInteger(nested_list).getList() or [])
        values = []
        while iterator.hasNext():
            values.append(iterator.next())
        return values
