"""The Windows build, under Wine. It needs a display and MK61_ROM: see the `windows` stage of `.ci/run`."""

import functools
import http.server
import json
import os
import subprocess
import tempfile
import threading
import time
import unittest
import zipfile
from pathlib import Path

from harness import ROOT, SCREENSHOTS, ProgramTest, eventually

PROGRAM = ROOT / "target" / "windows" / "x86_64-pc-windows-gnu" / "debug" / "mk61.exe"
ROM = Path(os.environ["MK61_ROM"])


def setUpModule():
    prefix = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=", LC_ALL="C.UTF-8")
    # Left to the first program, the server would hold that program's pipes open.
    subprocess.run(["wineserver", "--persistent"], check=True)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--wait"])
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    subprocess.run(["wine", "wineboot", "--init"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    library = prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        source = Path(__file__).with_name("random.c")
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-o", library, source, "-ladvapi32"], check=True)


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=False).stdout.split()


def windows_named(pattern):
    return set(xdotool("search", "--onlyvisible", "--name", pattern))


def press(window, *keys):
    # With no window manager, Wine activates a window only at a click. This one is on the blank end of the top row.
    xdotool("windowraise", window, "windowfocus", "--sync", window, "mousemove", "--window", window, "400", "10")
    time.sleep(1)
    xdotool("click", "1")
    for key in keys:
        time.sleep(0.7)
        xdotool("key", key)


def type_line(text):
    time.sleep(2)
    xdotool("type", "--delay", "250", text)
    xdotool("key", "Return")


def photograph(name):
    subprocess.run(["import", "-window", "root", SCREENSHOTS / f"windows-{name}.png"], check=True)


class Windows(ProgramTest):
    command = ["wine", str(PROGRAM)]

    def open_window(self, *arguments):
        others = windows_named("MK-61")
        process = self.start(*arguments)
        [window] = eventually("a window", lambda: windows_named("MK-61") - others)
        # Side by side, so that either can be clicked.
        xdotool("windowmove", window, str(500 * len(others)), "0")
        time.sleep(3)
        return process, window

    def close_window(self, process, window):
        press(window, "ctrl+q")
        self.assertEqual(process.wait(60), 0)

    def test_commands_read_and_print_cyrillic(self):
        (self.folder / "квадрат.txt").write_bytes("Fx^2\r\nС/П\r\n".encode("cp1251"))
        self.assertEqual(self.output("run", "квадрат.txt", "--keys", "9 С/П").strip(), "81.")
        self.assertIn("ГГ", self.output("run", "--keys", "1 В↑ 0 ÷"))
        self.assertEqual(self.output("run", "--keys", "-", typed="2 В↑ 3 +\r\n4 ×\r\n").split(), ["5.", "20."])
        self.output("convert", "квадрат.txt", "--to", "listing", "-o", "копия.mk61")
        self.assertIn("С/П", (self.folder / "копия.mk61").read_text(encoding="utf-8"))
        status, _, errors = self.call("run", "нет такого.txt")
        self.assertEqual((status, "нет такого.txt" in errors), (1, True), errors)

    def test_python_talks(self):
        (self.folder / "привет.py").write_bytes('print("Привет,", input(), 2 ** 70)\r\n'.encode())
        self.assertEqual(self.output("run", "привет.py", "--console", typed="мир\r\n"), f"Привет, мир {2**70}\n")

    def test_a_save_is_replaced_and_a_devices_name_refused(self):
        self.output("run", "--keys", "4 2", "--save", "игра.json")
        self.output("run", "игра.json", "--keys", "1 +", "--save", "игра.json")
        self.assertEqual(self.output("run", "игра.json").strip(), "421.")
        self.assertEqual(self.call("convert", "hunter", "--to", "listing", "-o", "con.mk61")[0], 1)

    def test_the_rom_installs_from_a_file_or_a_server_and_runs_as_native_code(self):
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROM.parent)
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        for command in [
            ["install", f"Z:{ROM}"],
            ["fetch", "--from", f"http://127.0.0.1:{server.server_port}/{ROM.name}"],
        ]:
            (self.home / "mk61.rom").unlink(missing_ok=True)
            self.output("rom", *command)
            self.assertEqual((self.home / "mk61.rom").read_bytes(), ROM.read_bytes())
        run = ["run", "queens", "--keys", "В/О С/П", "--json"]
        status, output, errors = self.call(*run)
        # It would say so on standard error if it had to interpret.
        self.assertEqual((status, errors, json.loads(output)["engine"]), (0, "", "chips"))
        self.assertEqual(
            json.loads(output)["registers"], json.loads(self.output(*run, "--engine", "builtin"))["registers"]
        )

    def test_two_windows_each_keep_their_work(self):
        first, second = self.open_window(), self.open_window()
        press(first[1], "6", "Return", "7", "m")
        press(second[1], "8")
        self.wait_for_display("42.")
        self.wait_for_display("8.", "autosave-2.json")
        self.close_window(*second)
        self.close_window(*first)
        again = self.open_window()
        press(again[1], "1", "equal")
        self.wait_for_display("43.")
        self.close_window(*again)

    def test_the_file_dialog_opens_a_file_and_a_save_is_made(self):
        (self.folder / "квадрат.txt").write_text("Fx^2 С/П", encoding="utf-8")
        process, window = self.open_window("hunter")
        photograph("hunter")
        others = windows_named(".")
        press(window, "ctrl+o")
        [dialog] = eventually("the file dialog", lambda: windows_named(".") - others)
        xdotool("windowfocus", "--sync", dialog)
        photograph("dialog")
        type_line(f"Z:{self.folder}/квадрат.txt".replace("/", "\\"))
        eventually("the program's name in the title", lambda: windows_named("квадрат"))
        press(window, "9", "space")
        self.wait_for_display("81.")
        press(window, "ctrl+s")
        type_line("square")
        self.wait_for_display("81.", "saves/square.json")
        self.close_window(process, window)

    def test_the_release_has_its_notices(self):
        pack = ["python3", ROOT / "assets" / "desktop" / "pack.py", "windows-x86_64", PROGRAM]
        archive = Path(subprocess.check_output(pack, text=True).strip())
        self.addCleanup(archive.unlink)
        names = {Path(name).name for name in self.enterContext(zipfile.ZipFile(archive)).namelist()}
        self.assertLessEqual({"mk61.exe", "crates-licence.txt", "fonts-licence.txt", "words-licence.txt"}, names)


if __name__ == "__main__":
    unittest.main()
