"""374: `guess` tells on which side of a number the picked one lies."""

from typing import Any

picked_number = 0


def guess(num: int) -> int:
    return (picked_number > num) - (picked_number < num)


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def call(self, n: int, pick: int) -> Any:
        global picked_number
        picked_number = pick
        return self.solution().guessNumber(n)
