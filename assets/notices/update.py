"""Writes crates.txt with cargo-about, or with --check only says whether it covers every crate that is shipped."""

import argparse
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
NOTICES = HERE / "crates.txt"


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def shipped() -> set[str]:
    targets = tomllib.loads((HERE / "about.toml").read_text(encoding="utf-8"))["targets"]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *(f"--target={name}" for name in targets))
    return {f"{name} {version}" for name, version in re.findall(r"^(\S+) v(\S+)", tree, re.M) if name != "mk61"}


def covered() -> set[str]:
    lines = re.findall(r"^======== .*\n(.*)", NOTICES.read_text(encoding="utf-8"), re.M)
    return {crate for line in lines for crate in line.split(", ")}


def with_owners(text: str) -> str:
    """A crate with no licence file gets the standard text, whose blank for the owner is filled from its manifest."""
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    owners = {
        f"{package['name']} {package['version']}": package["authors"] or [f"the authors of {package['name']}"]
        for package in packages
    }

    def fill(section: str) -> str:
        names = {name for crate in section.split("\n")[1].split(", ") for name in owners.get(crate, [])}
        return section.replace("<year> <copyright holders>", ", ".join(sorted(names)))

    return "\n======== ".join(map(fill, text.split("\n======== ")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        cargo("fetch")
        text = cargo(
            "about", "generate", "--offline", "--fail", f"--config={HERE / 'about.toml'}", f"{HERE}/crates.hbs"
        )
        NOTICES.write_text(
            "".join(f"{line.rstrip()}\n" for line in with_owners(text).strip().splitlines()), encoding="utf-8"
        )
    if missing := shipped() - covered():
        sys.exit(f"{NOTICES} lacks {', '.join(sorted(missing))}. Run {Path(__file__).relative_to(ROOT)}")


if __name__ == "__main__":
    main()
