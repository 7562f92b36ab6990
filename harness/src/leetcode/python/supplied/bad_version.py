"""278: the versions from `bad` on are bad."""

from typing import Any

first_bad = 0


def isBadVersion(version: int) -> bool:
    return version >= first_bad


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def call(self, n: int, bad: int) -> Any:
        global first_bad
        first_bad = bad
        return self.solution().firstBadVersion(n)
