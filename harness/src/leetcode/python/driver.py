"""Calls a solution for each line of standard input, and prints a reply for each.

The harness's `leetcode/call.rs` describes those lines.
"""

import json
import os
import sys
import threading
import traceback
from collections import deque
from types import TracebackType
from typing import Any, Callable, Deque, Dict, Iterable, List, Set, Tuple

REPLY_MARK = "\x1ereply:"
RECURSION_LIMIT = 550_000
# Recursion through `@cache` uses the real stack, and only a new thread can choose its size.
STACK_BYTES = 255 << 20
SHOWN_FRAMES = 12
# The harness numbers its own nodes from 0, so new ones start far beyond them.
FIRST_NEW_NUMBER = 1 << 30

# For the name of each class of nodes: the class, and the names of its fields.
NodeClasses = Dict[str, Tuple[Any, List[str]]]


class Nodes:
    """The nodes of one case, each with its number."""

    def __init__(self, classes: NodeClasses) -> None:
        self.classes = classes
        self.by_number: Dict[int, Any] = {}
        self.numbers: Dict[int, int] = {}
        self.unwritten: List[Any] = []
        self.mentioned: Set[int] = set()
        self.next_number = FIRST_NEW_NUMBER
        self.encode = json.JSONEncoder(separators=(",", ":"), default=self.plain).encode

    def add(self, number: int, node: Any) -> None:
        self.by_number[number] = node
        self.numbers[id(node)] = number

    def linked(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.linked(item) for item in value]
        return self.by_number[value["node"]] if isinstance(value, dict) else value

    def build(self, arguments: List[Any], records: List[List[Any]]) -> Any:
        for name, number, *_ in records:
            node_class = self.classes[name][0]
            self.add(number, node_class.__new__(node_class))
        for name, number, *values in records:
            for field, value in zip(self.classes[name][1], values):
                setattr(self.by_number[number], field, self.linked(value))
        return self.linked(arguments)

    def class_name(self, value: Any) -> str:
        names = (parent.__name__ for parent in type(value).__mro__)
        return next((name for name in names if name in self.classes), "")

    def plain(self, value: Any) -> Any:
        """What to write for a value that JSON does not have."""
        if not self.class_name(value):
            return list(value) if isinstance(value, Iterable) else repr(value)
        if id(value) not in self.numbers:
            self.next_number += 1
            self.add(self.next_number, value)
        if id(value) not in self.mentioned:
            self.mentioned.add(id(value))
            self.unwritten.append(value)
        return {"node": self.numbers[id(value)]}

    def reply(self, returned: Any, watched: Any) -> str:
        self.unwritten = []
        self.mentioned = set()
        text = self.encode([returned, watched])
        if not self.unwritten:
            return text
        parts = [text[:-1]]
        for node in self.unwritten:
            name = self.class_name(node)
            fields = [getattr(node, field, None) for field in self.classes[name][1]]
            parts.append(self.encode([name, self.numbers[id(node)], *fields]))
        return ",".join(parts) + "]"


def run_case(create: Callable[..., Any], classes: NodeClasses, line: bytes) -> str:
    nodes = Nodes(classes)
    instance = None
    replies: List[str] = []
    for name, watched, arguments, *records in json.loads(line):
        if records:
            arguments = nodes.build(arguments, records)
        returned = None
        if replies:
            returned = getattr(instance, name)(*arguments)
        else:
            instance = create(*arguments)
        replies.append(nodes.reply(returned, arguments[watched] if watched >= 0 else None))
    return "[" + ",".join(replies) + "]"


def send(reply: str) -> None:
    sys.stdout.flush()
    with open(1, "wb", closefd=False) as stream:
        stream.write((REPLY_MARK + reply + "\n").encode())


def show_error(error: BaseException) -> None:
    """Prints the end of the traceback, without the frames of this file."""
    # After a runaway recursion, `traceback` would take seconds to pass over the earlier frames.
    last: Deque[TracebackType] = deque(maxlen=SHOWN_FRAMES)
    link = error.__traceback__
    while link:
        last.append(link)
        link = link.tb_next
    frames = traceback.extract_tb(last[0])
    shown = [frame for frame in frames if "leetcode_" not in os.path.basename(frame.filename)]
    lines = traceback.format_list(shown) + traceback.format_exception_only(type(error), error)
    sys.stderr.write("Traceback (most recent call last):\n" + "".join(lines))


def run_cases(create: Callable[..., Any], classes: NodeClasses) -> None:
    code = 0
    try:
        send("")
        for line in sys.stdin.buffer:
            send(run_case(create, classes, line))
    except SystemExit as request:
        code = 1 if request.code else 0
    except BaseException as error:
        show_error(error)
        code = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


def serve(create: Callable[..., Any], classes: NodeClasses) -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=run_cases, args=(create, classes))
    thread.start()
    thread.join()
