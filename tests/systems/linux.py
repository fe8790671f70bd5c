"""The window on Wayland, under a headless sway, and the Linux release. See the `wayland` stage of `.ci/run`."""

import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from harness import ROOT, SCREENSHOTS, ProgramTest, eventually

PROGRAM = ROOT / "target" / "debug" / "mk61"


class Linux(ProgramTest):
    command = [str(PROGRAM)]

    def tool(self, *command):
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, encoding="utf-8")

    def start_sway(self):
        sockets = Path(self.enterContext(tempfile.TemporaryDirectory()))
        settings = sockets / "sway.conf"
        settings.write_text("xwayland disable\noutput * resolution 1100x780\n")
        self.environment.pop("DISPLAY", None)
        self.environment |= {"XDG_RUNTIME_DIR": str(sockets), "WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
        # It does not run as root.
        user = {"user": 65534, "group": 65534} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(sockets, **user)
        sway = subprocess.Popen(["sway", "--config", settings], env=self.environment, stderr=subprocess.DEVNULL, **user)
        self.addCleanup(sway.wait)
        self.addCleanup(sway.terminate)
        for name, pattern in [("WAYLAND_DISPLAY", "wayland-?"), ("SWAYSOCK", "sway-ipc*")]:
            self.environment[name] = str(eventually(name, lambda pattern=pattern: next(sockets.glob(pattern), None)))

    def test_the_window_draws_takes_keys_and_saves_when_it_is_closed(self):
        self.start_sway()
        process = self.start("hunter")
        eventually("the hunter's window", lambda: "— Elektronika" in self.tool("swaymsg", "-t", "get_tree"))
        self.assertIn('"app_id": "mk61"', self.tool("swaymsg", "--raw", "-t", "get_tree"))
        time.sleep(3)
        self.tool("grim", SCREENSHOTS / "wayland.png")
        self.tool("swaymsg", "kill")
        self.assertEqual(process.wait(60), 0)
        self.assertIn("hunter", (self.home / "autosave.json").read_text(encoding="utf-8"))

        (self.home / "autosave.json").unlink()
        self.start()
        eventually("a window", lambda: "Elektronika" in self.tool("swaymsg", "-t", "get_tree"))
        self.tool("wtype", "-s", "3000", "-d", "300", "42")
        self.wait_for_display("42.")

    def test_the_release_installs_a_menu_entry(self):
        archive = Path(self.tool("python3", ROOT / "assets" / "desktop" / "pack.py", "linux-x86_64", PROGRAM).strip())
        self.addCleanup(archive.unlink)
        self.tool("tar", "--extract", "--file", archive)
        self.environment |= {"HOME": str(self.folder), "XDG_DATA_HOME": ""}
        self.tool("mk61-linux-x86_64/install.sh")
        self.assertEqual(self.tool("desktop-file-validate", ".local/share/applications/mk61.desktop"), "")
        self.assertTrue((self.folder / ".local/share/icons/hicolor/scalable/apps/mk61.svg").exists())
        self.assertEqual(self.tool(".local/bin/mk61", "run", "--keys", "6 ENT 7 *").strip(), "42.")


if __name__ == "__main__":
    unittest.main()
