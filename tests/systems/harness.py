"""What the tests on other systems share: the program in a folder of its own, and waiting for its window."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCREENSHOTS = ROOT / "target" / "screenshots"
PATIENCE_SECONDS = 120


def eventually(what, ask):
    """Asks until the answer is truthy, and gives it."""
    end = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < end:
        if answer := ask():
            return answer
        time.sleep(0.3)
    raise AssertionError(f"never happened: {what}")


class ProgramTest(unittest.TestCase):
    command: list[str]

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "Мои файлы"
        self.home = self.folder / "данные"
        self.folder.mkdir()
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("MK61_")}
        self.environment |= {"MK61_HOME": "данные", "LANG": "C.UTF-8", "LC_ALL": "C.UTF-8"}
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)

    def start(self, *arguments, **streams):
        process = subprocess.Popen([*self.command, *arguments], cwd=self.folder, env=self.environment, **streams)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def call(self, *arguments, typed=""):
        """The exit status, and what was printed to each stream."""
        pipe = subprocess.PIPE
        process = self.start(*arguments, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")
        output, errors = process.communicate(typed, timeout=PATIENCE_SECONDS)
        return process.returncode, output, errors

    def output(self, *arguments, typed=""):
        status, output, errors = self.call(*arguments, typed=typed)
        self.assertEqual(status, 0, errors)
        return output

    def wait_for_display(self, digits, file="autosave.json"):
        """The autosave is how a window tells what it shows."""

        def shows():
            status, output, _ = self.call("run", f"данные/{file}", "--json")
            return status == 0 and json.loads(output)["display"].strip() == digits

        eventually(f"{digits} in {file}", lambda: (self.home / file).exists() and shows())
