"""Packs a built mk61 with its notices into packed/, as its system's users expect it. See docs/installing.md."""

import argparse
import plistlib
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ASSETS = HERE.parent
ROOT = ASSETS.parent
OLDEST_GLIBC = (2, 35)
OLDEST_MACOS = "11.0"


def add_notices(folder: Path) -> None:
    for name in ["README.md", "CHANGELOG.md", "LICENSE"]:
        shutil.copy(ROOT / name, folder)
    for notice in (ASSETS / "notices").glob("*.txt"):
        shutil.copy(notice, folder / f"{notice.stem}-licence.txt")
    shutil.copy(ROOT / "programs" / "scrabble" / "NOTICE", folder / "words-licence.txt")


def linux(binary: Path, folder: Path) -> None:
    symbols = subprocess.check_output(["objdump", "--private-headers", str(binary)], text=True)
    needed = max((int(major), int(minor)) for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", symbols))
    if needed > OLDEST_GLIBC:
        sys.exit(f"{binary} needs glibc {needed}, and the docs promise {OLDEST_GLIBC}. Build it on an older system")
    shutil.copy(binary, folder / "mk61")
    shutil.copy(ASSETS / "icon.svg", folder / "mk61.svg")
    for name in ["mk61.desktop", "install.sh"]:
        shutil.copy(HERE / name, folder)


def windows(binary: Path, folder: Path) -> None:
    if re.search(rb"(?i)vcruntime\d+\.dll", binary.read_bytes()):
        sys.exit(f"{binary} needs the Visual C++ runtime. RUSTFLAGS may have overridden .cargo/config.toml")
    shutil.copy(binary, folder / "mk61.exe")


def macos(binary: Path, folder: Path) -> None:
    contents = folder / "MK-61.app" / "Contents"
    for part in ["MacOS", "Resources"]:
        (contents / part).mkdir(parents=True)
    shutil.copy(binary, contents / "MacOS" / "mk61")
    (contents / "Resources" / "mk61.icns").write_bytes(
        chunk(b"icns", chunk(b"ic08", (ASSETS / "icon.png").read_bytes()))
    )
    version = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["package"]["version"]
    description = {
        "CFBundleName": "MK-61",
        "CFBundleIdentifier": "app.mk61",
        "CFBundleExecutable": "mk61",
        "CFBundleIconFile": "mk61",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "CFBundleLocalizations": ["en", "ru"],
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(description))
    (folder / "mk61").symlink_to("MK-61.app/Contents/MacOS/mk61")
    if sys.platform == "darwin":
        # With no signature at all, macOS calls a bundle damaged and offers no way to open it.
        subprocess.run(["codesign", "--force", "--sign", "-", str(contents.parent)], check=True)


def chunk(kind: bytes, contents: bytes) -> bytes:
    """A part of an icon file. `ic08` is a PNG of 256 by 256."""
    return kind + struct.pack(">I", 8 + len(contents)) + contents


SYSTEMS = {"linux-x86_64": (linux, "gztar"), "windows-x86_64": (windows, "zip"), "macos-arm64": (macos, "gztar")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("binary", type=Path)
    arguments = parser.parse_args()
    fill, archive_format = SYSTEMS[arguments.system]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, f"mk61-{arguments.system}")
        folder.mkdir()
        add_notices(folder)
        fill(arguments.binary, folder)
        print(shutil.make_archive(str(ROOT / "packed" / folder.name), archive_format, temporary, folder.name))


if __name__ == "__main__":
    main()
