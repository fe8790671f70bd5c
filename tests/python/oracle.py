"""Runs programs under CPython, and prints what they did as JSON, a line for each.

oracle.py files PATH…      programs whose `# input:` line gives their answers
oracle.py random FIRST COUNT    the random programs with these seeds
"""

import ast
import functools
import io
import json
import random
import sys
from pathlib import Path

from random_programs import Writer

MOST_OPERATIONS = 1500


class Inexact(Exception):
    """The program has left the numbers on which the calculator and CPython agree, or runs too long."""


class Watched(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("exact", ast.Load()), [self.generic_visit(node)], [])

    def visit_AugAssign(self, node):
        again = ast.parse(f"exact({ast.unparse(node.target)})").body[0]
        return [self.generic_visit(node), again]


def run(name, source, inputs, is_watched):
    output, answers, operations = io.StringIO(), iter(inputs), [0]

    def exact(value):
        operations[0] += 1
        is_too_long = isinstance(value, int) and abs(value) >= 10**8
        is_too_fine = isinstance(value, float) and (abs(value) >= 10**5 or value * 4 % 1)
        if is_too_long or is_too_fine or operations[0] > MOST_OPERATIONS:
            raise Inexact
        return value

    def ask(prompt=""):
        print(prompt, file=output)
        return next(answers)

    names = {"__name__": "__main__", "exact": exact, "input": ask}
    names["print"] = lambda *values, **keywords: print(*values, file=output, **keywords)
    if is_watched:
        names["sum"] = lambda items: functools.reduce(lambda total, item: exact(total + item), items, 0)
    tree = ast.parse(source)
    error = None
    try:
        exec(compile(ast.fix_missing_locations(Watched().visit(tree)) if is_watched else tree, name, "exec"), names)
    except (ArithmeticError, AssertionError, IndexError, ValueError) as raised:
        error = type(raised).__name__
    return {"name": name, "source": source, "inputs": inputs, "output": output.getvalue(), "error": error}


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
    if sys.argv[1] == "files":
        runs = map(from_file, sys.argv[2:])
    else:
        runs = map(from_seed, range(int(sys.argv[2]), int(sys.argv[2]) + int(sys.argv[3])))
    for cases in runs:
        for case in cases:
            print(json.dumps(case))
