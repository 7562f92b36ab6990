"""690: each row of the case is an employee's id, importance and subordinates."""

from typing import Any, List


class Employee:
    def __init__(self, id: int, importance: int, subordinates: List[int]) -> None:
        self.id = id
        self.importance = importance
        self.subordinates = subordinates


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def call(self, rows: List[Any], id: int) -> Any:
        return self.solution().getImportance([Employee(*row) for row in rows], id)
