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
    await visit.sees("Craps");
    const focused = (): Promise<string | undefined> =>
      visit.page.evaluate(() => document.activeElement?.textContent);
    const reach = async (words: string): Promise<void> => {
      for (let presses = 0; !(await focused())?.startsWith(words); presses++) {
        assert.ok(presses < 15, `Tab doesn't reach ${words}`);
        await keyboard.press("Tab");
      }
    };
    await reach("Two dice");
    await keyboard.press("Enter");
    await visit.sees("Trials", "#report");
    await reach("Run");
    assert.equal(
      await visit.page.$eval(":focus", (button) => getComputedStyle(button).outlineStyle),
      "solid",
    );
    await keyboard.press("Enter");
    await visit.sees("Figure 1");
  },
);

pageTest("the input, the answer and its chart show without scrolling", CHROMIUM, async (visit) => {
  for (const link of [
    "#ask=4d6kh3",
    "#ask=3d6&ask=4d6kh3&ask=2d6%2B6",
    "#ask=(n)d6&set=n=1..6",
    "#ask=d8%2Bn&set=n=1..3",
    "#ask=d10%2Bn&ask=%23 axe%0Ad12%2Bn&set=n=5",
  ]) {
    await visit.open(link);
    await visit.sees(decodeURIComponent(link).slice(5, 8), ".fresh .chart");
    const [chart, space] = await visit.page.$eval(".chart svg", (svg) =>
      [svg, svg.closest(".chart")?.parentElement].map((element) => element?.getBoundingClientRect().toJSON()),
    );
    assert.ok(chart.bottom <= 800, `${link} ends at ${chart.bottom}`);
    assert.equal(Math.round(chart.width), Math.round(space.width));
  }
});

pageTest("help opens a chapter at its top, and its way out stays in reach", CHROMIUM, async (visit) => {
  await visit.page.setViewport({ width: 360, height: 640 });
  await visit.open("#judge");
  await visit.click("Help");
  const scrolled = (): Promise<number> => visit.page.$eval(".manual", (manual) => manual.scrollTop);
  assert.ok((await scrolled()) > 0);
  assert.ok(await (await visit.find("button", "Close")).isIntersectingViewport());
  await (await visit.find("a", "real rolls")).click();
  await visit.sees("What a verdict is worth", "dialog");
  assert.equal(await scrolled(), 0);
});
