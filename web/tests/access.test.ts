import assert from "node:assert/strict";
import axe from "axe-core";
import { SCENES } from "../tools/browser/scenes";
import { CHROMIUM, pageTest } from "./setting";

async function findings(): Promise<string[]> {
  const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

for (const [name, play] of Object.entries(SCENES)) {
  pageTest(`the scene ${name} fits its screen, and axe-core finds nothing`, CHROMIUM, async (visit) => {
    await play(visit);
    await visit.page.evaluate(axe.source);
    for (const [width, scheme] of [
      [1280, "light"],
      [360, "dark"],
    ] as const) {
      await visit.page.setViewport({ width, height: 800 });
      await visit.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await visit.page.waitForSelector(".working, .busy", { hidden: true });
      assert.ok(
        await visit.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        `at ${width}`,
      );
      assert.deepEqual(await visit.page.evaluate(findings), [], `at ${width}, ${scheme}`);
    }
  });
}

pageTest(
  "a plan is reached and run by the keyboard alone, with the focus in sight",
  CHROMIUM,
  async (visit) => {
    const { keyboard } = visit.page;
    await visit.open();
    await keyboard.press("Tab");
    await keyboard.press("ArrowRight");
    await visit.sees("Trials", "#report");
    const focused = (): Promise<string | undefined> =>
      visit.page.evaluate(() => document.activeElement?.textContent);
    for (let presses = 0; (await focused()) !== "Run"; presses++) {
      assert.ok(presses < 15, "Tab doesn't reach Run");
      await keyboard.press("Tab");
    }
    assert.equal(
      await visit.page.$eval(":focus", (button) => getComputedStyle(button).outlineStyle),
      "solid",
    );
    await keyboard.press("Enter");
    await visit.sees("Figure 1");
  },
);
