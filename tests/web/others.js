// The site in Firefox and in WebKit. They need a display, and should have no network but loopback: see `.ci/run`.

import { after, before, describe, test } from "node:test";

import { COUNT_MODULES, Tab, eventually, serve } from "./site.js";
import { BROWSERS, launch } from "./webdriver.js";

const keys = (names) => names.split(" ").map((name) => `Key ${name}`);

for (const [name, browser] of Object.entries(BROWSERS)) {
  describe(name, () => {
    const tab = new Tab();
    let site;
    before(async () => {
      site = await serve();
      tab.page = await launch(browser);
      console.log(`${name} ${tab.page.version}`);
      await tab.page.goto(site.url);
      await tab.ready();
    });
    after(async () => {
      site.close();
      await tab.page.close();
    });

    test("keys work by click and from the keyboard", async () => {
      await tab.press(...keys("6 В↑ 7 ×"));
      await tab.shows("42.");
      await tab.type("8", "Enter", "1", ".", "5", "*");
      await tab.shows("12.");
    });

    test("a reload straight after a key loses nothing", async () => {
      await tab.type("3");
      await tab.shows("3.");
      await tab.reload();
      await tab.type("+");
      await tab.shows("15.");
      await eventually(() => "the autosave in the database", () => tab.stored("autosave.json"));
    });

    test("the picker is allowed to open, and a file opens from it", async () => {
      // WebDriver cannot work the system's dialog, and gives the file to the page in its place.
      await tab.page.evaluate(() => {
        document.getElementById("picker").onclick = (event) => {
          window.wasActive = navigator.userActivation.isActive;
          event.preventDefault();
        };
      });
      await tab.press("File", /^Open…/);
      await eventually(async () => `the picker, in ${JSON.stringify(await tab.state())}`, () => tab.page.evaluate(() => window.wasActive));
      await tab.page.chooseFile("квадрат.txt", "Fx^2 С/П");
      await tab.find(/квадрат/);
      await tab.press("Key 9", "Key С/П");
      await tab.shows("81.");
    });

    test("a link opens its program", async () => {
      await tab.page.goto(`${site.url}#hunter`);
      await tab.press("Open the link");
      await tab.find("Cartridges");
      await tab.photograph(name);
    });

    test("the ROM installs, and the chips run as WebAssembly", async () => {
      await tab.page.evaluate(COUNT_MODULES);
      await tab.installRom();
      await tab.page.goto(`${site.url}#queens`);
      await tab.press("Open the link", "Turbo");
      await eventually(() => "three modules", () => tab.page.evaluate(() => window.modules === 3));
      await tab.find(/^Solution 1:/);
    });
  });
}
