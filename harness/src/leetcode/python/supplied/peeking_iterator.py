"""284: the constructor gets an iterator over the case's list."""

from typing import Any, List


class Iterator:
    def __init__(self, nums: List[int]) -> None:
        self._rest = nums[::-1]

    def hasNext(self) -> bool:
        return bool(self._rest)

    def next(self) -> int:
        return self._rest.pop()


def Adapter(solution: Any, nums: List[int]) -> Any:
    return solution(Iterator(nums))
