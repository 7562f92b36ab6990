"""Runs a Python program on one input after another, and pays for Python's start only once.

Each input gets a copy of this process, so no run changes the next. A request is a line with the
input's length, and then the input. The reply is what the program prints, and then a line with the
mark and its exit status. The arguments are the mark and the program's path.
"""

import ast
import atexit
import os
import sys
import threading
import types


def import_early(tree: ast.Module, folder: str) -> None:
    """Imports the modules that the program starts with, other than the user's own."""
    own = {os.path.splitext(name)[0] for name in os.listdir(folder)}
    for statement in tree.body:
        names: list[str] = []
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            names = [statement.module]
        for name in names:
            if name.split(".")[0] not in own:
                try:
                    __import__(name)
                except Exception:
                    pass  # The program meets the error itself.


def serve(mark: str) -> None:
    """Returns only in a copy, whose standard input is then the input."""
    requests = os.fdopen(os.dup(0), "rb")
    status = 0
    while True:
        os.write(1, f"\n{mark}{status}\n".encode())
        length = requests.readline()
        if not length:
            sys.exit()
        with open(".input", "wb") as file:
            file.write(requests.read(int(length)))
        copy = os.fork()
        if copy == 0:
            os.dup2(os.open(".input", os.O_RDONLY), 0)
            return
        status = os.waitpid(copy, 0)[1]


def prepare(path: str) -> types.CodeType:
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    import_early(tree, sys.path[0])
    return compile(tree, path, "exec")


def run(code: types.CodeType) -> None:
    """Ends as Python does, but frees nothing: that would take longer than most inputs do."""
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__ = sys.argv[0]
    try:
        exec(code, vars(program))
    except SystemExit as ending:
        if ending.code:
            raise
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    os._exit(0)


reply_mark, source = sys.argv[1:]
compiled = prepare(source)
serve(reply_mark)
run(compiled)
