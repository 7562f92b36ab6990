"""1095: the array can be read only through `get`, and only 100 times."""

from typing import Any, List


class MountainArray:
    def __init__(self, values: List[int]) -> None:
        self._values = values
        self._calls = 0

    def get(self, index: int) -> int:
        self._calls += 1
        if self._calls > 100:
            raise RuntimeError("more than 100 calls of MountainArray.get")
        if not 0 <= index < len(self._values):
            raise IndexError(f"MountainArray has no index {index}")
        return self._values[index]

    def length(self) -> int:
        return len(self._values)


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def call(self, values: List[int], target: int) -> Any:
        return self.solution().findInMountainArray(target, MountainArray(values))
