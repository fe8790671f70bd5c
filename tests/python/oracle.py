"""Runs programs under CPython, and prints what they did as JSON, a line for each.

oracle.py files PATH…      programs whose `# input:` line gives their answers
oracle.py exercises PATH…  files of programs, each under a `### name` line and a `#> answer` line for each answer
oracle.py random FIRST COUNT    the random numeric programs with these seeds
oracle.py objects FIRST COUNT   the same, of strings, lists, dicts and long integers
"""

import ast
import contextlib
import functools
import io
import json
import random
import sys
import traceback
import warnings
from pathlib import Path

from random_objects import ObjectWriter
from random_programs import Writer

MOST_OPERATIONS = 1500
LONGEST_OUTPUT = 5000


class Inexact(Exception):
    """The program has left the numbers on which the calculator and CPython agree, or runs too long."""


class Watched(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("exact", ast.Load()), [self.generic_visit(node)], [])

    def visit_AugAssign(self, node):
        again = ast.parse(f"exact({ast.unparse(node.target)})").body[0]
        return [self.generic_visit(node), again]


class Keyboard(io.StringIO):
    """Ends the line at each question, as the tests' transcripts do."""

    def readline(self):
        print()
        return super().readline()

    def __next__(self):
        if line := self.readline():
            return line
        raise StopIteration

    def read(self):
        return "".join(self)


def run(name, source, inputs, is_watched):
    output, operations = io.StringIO(), [0]

    def exact(value):
        operations[0] += 1
        is_too_long = isinstance(value, int) and abs(value) >= 10**8
        is_too_fine = isinstance(value, float) and (abs(value) >= 10**5 or value * 4 % 1)
        if is_too_long or is_too_fine or operations[0] > MOST_OPERATIONS:
            raise Inexact
        return value

    names = {"__name__": "__main__", "exact": exact}
    if is_watched:
        names["sum"] = lambda items: functools.reduce(lambda total, item: exact(total + item), items, 0)
    tree = ast.parse(source)
    error = line = None
    sys.stdin = Keyboard("".join(f"{answer}\n" for answer in inputs))
    try:
        with contextlib.redirect_stdout(output):
            exec(compile(ast.fix_missing_locations(Watched().visit(tree)) if is_watched else tree, name, "exec"), names)
    except SystemExit:
        pass
    except Inexact:
        raise
    except Exception as raised:
        error = type(raised).__name__
        line = [frame.lineno for frame in traceback.extract_tb(raised.__traceback__) if frame.filename == name][-1]
    return {"name": name, "source": source, "inputs": inputs, "output": output.getvalue(), "error": error, "line": line}


def from_exercises(path):
    """One that mk61 must refuse is not run. It has a `#! word` line, with what the refusal names."""
    for exercise in ("\n" + Path(path).read_text(encoding="utf-8")).split("\n### ")[1:]:
        title, *lines = exercise.split("\n")
        name, source = f"{Path(path).stem}: {title}", "\n".join(lines) + "\n"
        lacks = next((line[3:] for line in lines if line.startswith("#! ")), None)
        if lacks:
            yield {"name": name, "source": source, "inputs": [], "output": "", "lacks": lacks}
        else:
            yield run(name, source, [line[3:] for line in lines if line.startswith("#>")], is_watched=False)


def from_object_seed(seed):
    chance = random.Random(seed)
    while True:
        writer = ObjectWriter(chance)
        case = run(f"objects{seed}.py", writer.program(), writer.inputs, is_watched=False)
        if len(case["output"]) <= LONGEST_OUTPUT:
            return [case]


def from_file(path):
    source = Path(path).read_text(encoding="utf-8")
    lines = [line.removeprefix("# input:").split() for line in source.splitlines() if line.startswith("# input:")]
    return [run(path, source, inputs, is_watched=False) for inputs in lines or [[]]]


def from_seed(seed):
    chance = random.Random(seed)
    while True:
        writer = Writer(chance)
        try:
            return [run(f"seed{seed}.py", writer.program(), writer.inputs, is_watched=True)]
        except Inexact:
            continue


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    mode, *arguments = sys.argv[1:]
    if mode in ("files", "exercises"):
        runs = map(from_file if mode == "files" else from_exercises, arguments)
    else:
        first, count = map(int, arguments)
        runs = map(from_seed if mode == "random" else from_object_seed, range(first, first + count))
    for cases in runs:
        for case in cases:
            print(json.dumps(case))
