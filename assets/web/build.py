"""Builds the site into dist/. See docs/web.md."""

import argparse
import gzip
import hashlib
import html
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist"
BINDINGS = ROOT / "target" / "bindings"
TARGET = "wasm32-unknown-unknown"
SCRIPTS = ["host.js", "page.js", "storage.js"]
MOST_COMPRESSED_BYTES = 5_500_000
# As much as the desktop program has, so that the same files are too deep for both.
STACK_BYTES = 8 << 20


def bindgen_version() -> str:
    """The version of wasm-bindgen in the lockfile, which its command must match."""
    lockfile = (ROOT / "Cargo.lock").read_text(encoding="utf-8")
    return str(re.findall(r'name = "wasm-bindgen"\nversion = "(.*)"', lockfile)[0])


def find_bindgen() -> str:
    version = bindgen_version()
    command = shutil.which("wasm-bindgen")
    if command is None or version not in subprocess.check_output([command, "--version"], text=True).split():
        sys.exit(f"The site needs wasm-bindgen {version}: cargo install wasm-bindgen-cli --version {version}")
    return command


def compile_program() -> Path:
    command = ["cargo", "rustc", "--locked", "--bin", "mk61", "--profile", "web", "--target", TARGET]
    command += ["--no-default-features", "--features", "gui", "--message-format", "json-render-diagnostics"]
    command += ["--", "-C", f"link-arg=-zstack-size={STACK_BYTES}"]
    # The chips' compiled microcode is added to the table of functions.
    command += ["-C", "link-arg=--growable-table"]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if result.returncode != 0:
        sys.exit(result.returncode)
    executables = [json.loads(line).get("executable") for line in result.stdout.splitlines()]
    return Path(next(path for path in executables if path))


def filled_in(template: Path, values: dict[str, str]) -> bytes:
    text = template.read_text(encoding="utf-8")
    for name, value in values.items():
        text = text.replace("{{" + name + "}}", value)
    return text.encode()


def site_files(rom_url: str, collections_url: str) -> dict[str, bytes]:
    """The program goes into a folder named after its contents, so that no cache can mix two versions."""
    program = [BINDINGS / "mk61_bg.wasm", BINDINGS / "mk61.js", *(HERE / name for name in SCRIPTS)]
    fixed = [HERE / "manifest.webmanifest", HERE.parent / "icon.png", HERE.parent / "icon.svg"]
    digest = hashlib.sha256(f"{rom_url} {collections_url}".encode())
    for path in [*program, *fixed, HERE / "index.html"]:
        digest.update(path.read_bytes())
    version = digest.hexdigest()[:12]

    files = {f"{version}/{path.name}": path.read_bytes() for path in program}
    files |= {path.name: path.read_bytes() for path in [*fixed, ROOT / "LICENSE"]}
    files |= {f"{path.stem}-licence.txt": path.read_bytes() for path in (HERE.parent / "notices").glob("*.txt")}
    files["words-licence.txt"] = (ROOT / "programs" / "scrabble" / "NOTICE").read_bytes()
    values = {"version": version, "rom_url": html.escape(rom_url), "program_bytes": str(program[0].stat().st_size)}
    values["collections_url"] = html.escape(collections_url)
    files["index.html"] = filled_in(HERE / "index.html", values)
    files["service-worker.js"] = filled_in(HERE / "service-worker.js", {"version": version, "files": " ".join(files)})
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rom-url", default="", help="where the site downloads the ROM from, as MK61_ROM_URL")
    parser.add_argument("--collections-url", default="", help="where it gets the collections, as MK61_COLLECTIONS_URL")
    parser.add_argument("--bindgen-version", action="store_true", help="print the wasm-bindgen needed, and exit")
    arguments = parser.parse_args()
    if arguments.bindgen_version:
        print(bindgen_version())
        return

    bindgen = find_bindgen()
    options = ["--target", "web", "--remove-name-section", "--out-name", "mk61", "--out-dir", str(BINDINGS)]
    subprocess.run([bindgen, *options, str(compile_program())], check=True)
    files = site_files(arguments.rom_url, arguments.collections_url)
    shutil.rmtree(DIST, ignore_errors=True)
    for name, contents in files.items():
        (DIST / name).parent.mkdir(parents=True, exist_ok=True)
        (DIST / name).write_bytes(contents)

    size = sum(map(len, files.values()))
    compressed = sum(len(gzip.compress(contents)) for contents in files.values())
    print(f"{DIST}: {size:,} bytes, {compressed:,} with gzip")
    if compressed > MOST_COMPRESSED_BYTES:
        sys.exit(f"That is over the limit of {MOST_COMPRESSED_BYTES:,}")


if __name__ == "__main__":
    main()
