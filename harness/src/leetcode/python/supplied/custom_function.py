"""1237: `function_id` picks the function."""

from typing import Any


class CustomFunction:
    def __init__(self, function_id: int) -> None:
        self._id = function_id

    def f(self, x: int, y: int) -> int:
        values = [x + y, x * y, x * x + y, x + y * y, x * x + y * y, (x + y) * (x + y)]
        values += [x * x * x + y * y * y, x * x * y, x * y * y]
        return values[(self._id - 1) % len(values)]


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def call(self, function_id: int, z: int) -> Any:
        return self.solution().findSolution(CustomFunction(function_id), z)
