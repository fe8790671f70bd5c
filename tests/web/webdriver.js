// Firefox and WebKit, through WebDriver, behind as much of Playwright's page as a `Tab` uses.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Builder, By, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { eventually } from "./site.js";

export const BROWSERS = {
  Firefox: {
    command: (port) => ["geckodriver", "--port", port],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true, "network.manage-offline-status": false } } },
  },
  WebKit: {
    command: (port) => ["dbus-launch", "--exit-with-session", "WebKitWebDriver", `--port=${port}`],
    capabilities: { browserName: "MiniBrowser" },
  },
};

/** Starts a browser with an empty profile. */
export async function launch({ command, capabilities }) {
  const [port, home] = [await findFreePort("127.0.0.1"), mkdtempSync(join(tmpdir(), "mk61-"))];
  const [program, ...options] = command(port);
  const server = spawn(program, options, { env: { ...process.env, HOME: home, LANG: "C.UTF-8" }, stdio: "ignore", detached: true });
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => `${program} to listen`, () => fetch(`${url}/status`).catch(() => false));
  const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1200, height: 860 });
  return {
    version: (await driver.getCapabilities()).getBrowserVersion(),
    goto: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    evaluate: (script, argument) => driver.executeScript(script, argument),
    mouse: { click: (x, y) => driver.actions().move({ x: Math.round(x), y: Math.round(y), duration: 0 }).click().perform() },
    keyboard: { press: (key) => driver.actions().sendKeys(key === "Enter" ? Key.RETURN : key).perform() },
    screenshot: async ({ path }) => writeFileSync(path, await driver.takeScreenshot(), "base64"),
    async chooseFile(name, contents) {
      writeFileSync(join(home, name), contents);
      await driver.findElement(By.id("picker")).sendKeys(join(home, name));
    },
    async close() {
      await driver.quit();
      process.kill(-server.pid);
      await once(server, "exit");
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
