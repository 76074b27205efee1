import assert from "node:assert/strict";
import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { madeUpClass, planLink } from "../tools/browser/scenes";
import type { Visit } from "../tools/browser/visit";
import { CHROMIUM, pageTest, SERVED, SERVER, served } from "./setting";

const MARKUP = "<img id=planted src=planted>";

async function staysText(visit: Visit, selector: string): Promise<void> {
  await visit.sees(MARKUP, selector);
  assert.equal(await visit.page.$("pierce/#planted"), null);
}

pageTest("markup in a link, a plan or records stays text", SERVED, async (visit) => {
  await visit.open(`#ask=${encodeURIComponent(`d{"${MARKUP}", "</svg>"}`)}`);
  await staysText(visit, ".answer");
  await visit.click("Roll");
  await visit.sees(/[<>]/, ".rolls");
  await visit.open(
    planLink(
      `title = "${MARKUP}"\n[[dice_pair]]\nname = "${MARKUP}"\nsides = 6\nsteps = 9`,
      encodeURIComponent(MARKUP),
    ),
  );
  await visit.click("Run");
  await visit.sees("Figure 1");
  await staysText(visit, "#report");
  await visit.click("Judge");
  await visit.write("What came up", `${MARKUP},b\n1,2\n3,4`);
  await staysText(visit, "#judge fieldset");
});

pageTest("markup in a hand-in's name or its report stays text", SERVED, async (visit) => {
  const folder = join(madeUpClass(), "class");
  appendFileSync(join(folder, "Ada/assigned/report.html"), `${MARKUP}\n`);
  renameSync(join(folder, "Ada"), join(folder, MARKUP));
  await visit.open("#check");
  await visit.pick("folder", folder);
  await visit.sees("failed", ".gradebook");
  for (const row of await visit.page.$$("summary")) await row.click();
  await staysText(visit, ".gradebook");
});

pageTest("the page's policy refuses even its own server", SERVED, async (visit) => {
  await visit.open();
  await assert.rejects(visit.page.evaluate((url) => fetch(url), `${SERVER}/other`));
  assert.deepEqual(served, ["/croupier.html"]);
  assert.match(visit.errors.splice(0).join(), /Content Security Policy/);
});

pageTest("a crashed worker gives a message, and a page that still works", CHROMIUM, async (visit) => {
  await visit.open("#ask=d6");
  await visit.sees("3.5", ".headlines");
  for (const worker of visit.page.workers()) {
    await worker.evaluate(() => {
      TextDecoder.prototype.decode = (): never => {
        throw new RangeError("out of memory");
      };
    });
  }
  await visit.page.type(".cm-content", "2");
  await visit.sees("ran out of memory", ".notice.error");
  assert.match(await visit.text(".cm-content"), /^(2d6|d62)$/);
  await visit.write("Dice", "d8");
  await visit.sees("4.5", ".fresh .headlines");
});

pageTest("the page says when the browser won't store what is typed", CHROMIUM, async (visit) => {
  await visit.page.evaluateOnNewDocument(() => {
    Storage.prototype.setItem = (): never => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visit.open("#plan");
  await visit.click("A blank plan");
  await visit.write("Plan", "# mine");
  await visit.sees("won't store");
});
