"""Checks that the imports in `src` point down the layers and form no cycle. Tests may import anything."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"

# From the top down, as in docs/development.md.
LAYERS = (
    "cli gui host debugger game program package python analysis set_up formats expression platform calculator "
    "builtin chips diagnostic machine"
).split()

COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
INLINE_TESTS = re.compile(r"^#\[cfg\((?:all\()?test\b.*\n(?:#.*\n)*(?:pub\S* )?mod \w+ \{\n(?:.*\n)*?\}", re.MULTILINE)
TEST_MODULE = re.compile(r"^#\[cfg\((?:all\()?test\b.*\n(?:#.*\n)*(?:pub\S* )?mod (\w+);", re.MULTILINE)
USE = re.compile(r"^\s*(pub\S* )?use ([^;]+);", re.MULTILINE)
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")

Name = tuple[str, ...]


@dataclass
class Module:
    file: Path
    aliases: dict[str, Name]
    """What each `use` brings into scope."""
    paths: list[Name]
    """What the code names. A re-export only passes a name on, so it is not among them."""


def expand(tree: str) -> Iterator[tuple[str, Name]]:
    """Gives each name that a `use` tree brings into scope, with its path."""
    prefixes: list[Name] = [()]
    path: Name = ()
    alias = ""
    for token in [*re.findall(r"as \w+|\w+|[{},]", tree), ","]:
        if token.startswith("as "):
            alias = token.removeprefix("as ")
        elif token == "{":
            prefixes.append(path)
        elif token in ",}":
            if alias:
                yield alias, path
            if token == "}":
                prefixes.pop()
            path, alias = prefixes[-1], ""
        else:
            path = path if token == "self" else (*path, token)
            alias = path[-1] if path else ""


def read_modules() -> dict[Name, Module]:
    modules: dict[Name, Module] = {}
    tests: list[Name] = []
    for file in sorted(SOURCE.rglob("*.rs")):
        name = tuple(part for part in file.relative_to(SOURCE).with_suffix("").parts if part not in ("mod", "lib"))
        code = INLINE_TESTS.sub("", COMMENT_OR_LITERAL.sub("", file.read_text(encoding="utf-8")))
        tests += [(*name, child) for child in TEST_MODULE.findall(code)]
        uses = [(public, alias, path) for public, tree in USE.findall(code) for alias, path in expand(tree)]
        body = USE.sub("", code)
        words = set(re.findall(r"\w+", body))
        paths = [path for public, alias, path in uses if not public or alias in words]
        paths += [tuple(path.split("::")) for path in PATH.findall(body)]
        modules[name] = Module(file, {alias: path for _, alias, path in uses}, paths)
    return {name: module for name, module in modules.items() if all(name[: len(test)] != test for test in tests)}


def home_of(path: Name, at: Name, modules: dict[Name, Module]) -> Name | None:
    """The module that defines the item at `path`, behind any re-exports. A path to a module gives nothing."""
    if not path:
        return None
    first, rest = path[0], path[1:]
    if first in ("crate", "super"):
        return home_of(rest, at[:-1] if first == "super" else (), modules)
    if (*at, first) in modules:
        return home_of(rest, (*at, first), modules)
    target = modules[at].aliases.get(first)
    if target and target[0] in ("crate", "super") or target and (*at, target[0]) in modules:
        return home_of(target + rest, at, modules)
    return at


def faults(modules: dict[Name, Module]) -> Iterator[str]:
    def shown(name: Name) -> str:
        return str(modules[name].file.relative_to(SOURCE.parent))

    imports: dict[Name, list[Name]] = {}
    for name, module in modules.items():
        imports[name] = sorted({home for path in module.paths if (home := home_of(path, name, modules))} - {name})
        if name and name[0] in LAYERS:
            above = LAYERS[: LAYERS.index(name[0])]
            yield from (f"{shown(name)} imports {shown(home)}, above it" for home in imports[name] if home[0] in above)
    while True:
        try:
            TopologicalSorter(imports).prepare()
            return
        except CycleError as error:
            cycle: list[Name] = error.args[1][::-1]
            yield "A cycle: " + " -> ".join(map(shown, cycle))
            imports[cycle[0]].remove(cycle[1])


def main() -> int:
    found = list(faults(read_modules()))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
