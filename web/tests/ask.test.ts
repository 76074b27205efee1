import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { croupier } from "../tools/browser/scenes";
import { recipes } from "../tools/manual";
import { CHROMIUM, EVERYWHERE, pageTest, SERVED } from "./setting";

/** Theory gives up on this, after seconds. */
const HEAVY = "p = 40d100; q = 40d100; highest(without(p, q), 7) * nth(q, 9) > lowest(p, 20)";

pageTest(
  "a question is answered as it is typed, and its table and chart download",
  EVERYWHERE,
  async (visit) => {
    await visit.open();
    await visit.sees("12.24", ".headlines");
    await visit.write("Dice", "2d");
    await visit.page.keyboard.type("6");
    await visit.sees(/ 7 16\.67%/, ".answer .data");
    await visit.click("At least");
    await visit.sees(/ 7 .*58\.33%/, ".answer .data");
    assert.equal(
      readFileSync(await visit.download("Download CSV"), "utf8"),
      croupier(".", "odds", "2d6", "--csv"),
    );
    assert.match(readFileSync(await visit.download("Download SVG"), "utf8"), /^<svg.*at least/is);
  },
);

pageTest("the pointer and the arrow keys show a bar's figures", CHROMIUM, async (visit) => {
  await visit.open("#ask=d4");
  const chart = await visit.find(".chart", "Chart");
  await chart.hover();
  await visit.sees("25.00%", ".tip");
  await chart.press("End");
  await visit.sees(/ 4\b.*100%/, ".tip");
});

pageTest(
  "a fault is underlined, keeps the last answer dimmed, and is mended with a click",
  CHROMIUM,
  async (visit) => {
    await visit.open("#ask=d6");
    await visit.sees("3.5", ".headlines");
    await visit.write("Dice", "# é😀\n4d6d1");
    await visit.sees("3.5", ".stale .headlines");
    assert.equal(await visit.text(".cm-lintRange-error"), "d");
    await visit.click("Write 4d6dl1");
    await visit.sees("12.24", ".fresh .headlines");
  },
);

pageTest("an unknown name becomes a parameter, and a range gives a curve", CHROMIUM, async (visit) => {
  await visit.open("#ask=matches((people)d365) >= 2");
  await visit.click("Make people a parameter");
  await visit.write("people", "23");
  await visit.sees("50.73%", ".headlines");
  await visit.write("people", "2..60");
  await visit.sees(/ 23 50\.73%.* 60 99\.41%/, ".answer .data");
  await visit.write("people", "9..");
  await visit.sees("people", ".notice.error");
});

pageTest("a comparison says that it leaves texts out, and keeps small means", CHROMIUM, async (visit) => {
  await visit.open("#ask=w&set=w=d2,d3,d4,d5,d6,d7,d8,d9,d10");
  await visit.sees("the first 8 of 9", ".answer");
  await visit.write("Dice", "d3 * 0.00001");
  await visit.sees("Mean 0.00002", ".headlines");
});

pageTest("texts are compared, and the address and a reload keep them", SERVED, async (visit) => {
  await visit.open("#ask=3d6");
  await visit.click("Compare");
  await visit.page.keyboard.type("2d6+6");
  await visit.sees(/10\.5.*13/, ".headlines");
  await visit.page.waitForFunction(() => location.hash === "#ask=3d6&ask=2d6%2B6");
  await visit.page.reload();
  await visit.sees(/10\.5.*13/, ".headlines");
  await visit.page
    .browserContext()
    .overridePermissions(visit.address, ["clipboard-read", "clipboard-sanitized-write"]);
  await visit.click("Copy link");
  await visit.sees("Link copied");
  assert.equal(
    await visit.page.evaluate(() => navigator.clipboard.readText()),
    `${visit.address}#ask=3d6&ask=2d6%2B6`,
  );
});

pageTest(
  "every field of a link is read, also where it was typed without escapes",
  CHROMIUM,
  async (visit) => {
    const answers = {
      "#ask=d20%2Bbonus%20%3E%3D%2015&set=bonus%3D5": "55.00%",
      "#ask=d%+b>50&set=b=10": "60.00%",
      "#ask=(d4!)>=8&depth=1": "6.25",
      "#ask=spin in red&wheel=american": "47.37%",
    };
    for (const [link, figure] of Object.entries(answers)) {
      await visit.open(link);
      await visit.sees(figure, ".headlines");
    }
  },
);

pageTest("labels, decimals, cards and conditions are answered and rolled", CHROMIUM, async (visit) => {
  await visit.open('#ask=d{"heads": 3, "tails"}');
  await visit.sees(/heads 75\.00%.*tails 25\.00%/, ".answer .data");
  await visit.write("Dice", "average(2d6)");
  await visit.sees(/3\.5 16\.67%/, ".answer .data");
  await visit.write(
    "Dice",
    "ill = chance(0.1%); positive = chance(if ill then 99% else 5%); ill given positive",
  );
  await visit.sees("1.94", ".headlines");
  await visit.write("Dice", "matches(rank(draw(5, cards))) >= 2");
  await visit.sees("49.29%", ".headlines");
  await visit.click("Roll");
  await visit.sees(/Answer (yes|no)/, ".rolls");
  assert.equal(
    new Set(await visit.page.$$eval(".roll li b", (cards) => cards.map((card) => card.textContent))).size,
    5,
  );
});

pageTest("a roll shows each die, and their total", CHROMIUM, async (visit) => {
  await visit.open("#ask=4d6kh3");
  await visit.click("Roll");
  await visit.sees("Total", ".rolls");
  const kept = await visit.page.$$eval(".roll li:not(.dropped) b", (dice) =>
    dice.map((die) => Number(die.textContent)),
  );
  assert.equal(kept.length, 3);
  assert.equal(
    Number(await visit.text(".roll strong")),
    kept.reduce((sum, face) => sum + face),
  );
});

pageTest(
  "a newer text cancels heavy work, and a text with no theory is simulated",
  CHROMIUM,
  async (visit) => {
    await visit.open(`#ask=${encodeURIComponent(HEAVY)}`);
    await visit.sees("Working it out");
    const first = await visit.page.waitForSelector(".cm-content").then(() => visit.page.workers());
    await visit.write("Dice", "d8");
    await visit.sees("4.5", ".headlines");
    assert.ok(
      visit.page.workers().some((worker) => !first.includes(worker)),
      "the busy worker was waited for",
    );
    await visit.write("Dice", HEAVY);
    await visit.sees(/simulated/i, ".answer");
  },
);

pageTest("every recipe can be picked, and has an answer with no warning", CHROMIUM, async (visit) => {
  await visit.open();
  for (const { question, text } of recipes()) {
    await visit.click("Recipes");
    await visit.click(`${question} ${text}`);
    await visit.sees(text, ".question");
    await visit.sees(/\S/, ".fresh .headlines");
    assert.equal(await visit.text(".question .notice:not(.note)"), "", text);
    const [answer, hasNoTheory] = [await visit.text(".answer"), /\^|sin\(|sd\(/.test(text)];
    assert.doesNotMatch(answer, /--|croupier/i, text);
    assert.equal(/as simulated.*95% confidence interval/s.test(answer), hasNoTheory, text);
  }
});

pageTest("a question becomes a plan that runs", CHROMIUM, async (visit) => {
  await visit.open("#ask=d20%2Bbonus >= 15&set=bonus=3,5");
  await visit.click("Make a plan");
  await visit.sees("bonus = [3, 5]", "#plan");
  await visit.click("Run");
  await visit.sees("55.00%", "#report");
});

pageTest("the notation is the manual's, and its links lead to other chapters", CHROMIUM, async (visit) => {
  await visit.open();
  await visit.click("Notation");
  await visit.sees("Coming from another roller", "dialog");
  await (await visit.find("a", "reference")).click();
  await visit.sees("Grammar", "dialog");
  await visit.page.keyboard.press("Escape");
  await visit.page.waitForFunction(() => document.activeElement?.textContent === "Notation");
});

pageTest("AnyDice's lines become named texts in one step", CHROMIUM, async (visit) => {
  await visit.open();
  await visit.write("Dice", 'output [highest 3 of 4d6] named "best three"\noutput 3d6 named "plain"');
  await visit.sees(/best three Mean 12\.24.*plain Mean 10\.5/, ".headlines");
  assert.ok(await visit.page.$(".text.series-1"));
  await visit.click("Make a plan");
  await visit.sees(/best three.*plain/, "#report");
  await visit.open("#ask=d4");
  await visit.write("Dice", "output [explode d6]");
  await visit.sees("4.181", ".headlines");
});

pageTest("a parameter slides, and its range has a curve and whole distributions", CHROMIUM, async (visit) => {
  await visit.open("#ask=(n)d6&set=n=2");
  await (await visit.find("input", "Slider of n")).press("ArrowRight");
  await visit.sees("10.5", ".headlines");
  await visit.write("n", "2-6");
  await visit.click("Write 2..6");
  await visit.sees("Curve");
  await (await visit.find(".chart", "Chart")).press("End");
  await visit.sees(/n: 6.*21/, ".tip");
  await visit.sees("Mean total by n", ".chart");
  assert.match(readFileSync(await visit.download("Download CSV"), "utf8"), /^n,figure.*\n2,mean,/);
  await visit.click("Exactly");
  await visit.sees(/n=2.*n=6.* 7 16\.67%/, ".answer .data");
});

pageTest("a roll shows its groups' totals, and folds away many dice", CHROMIUM, async (visit) => {
  await visit.open("#ask=3d1%2B1000d1 > 7");
  await visit.click("Roll");
  await visit.sees(/^Answer yes 1,003 dice ?$/, ".rolls");
  await visit.click("1,003 dice");
  await visit.sees(/= 3 .*= 1000/, ".rolls");
});

pageTest(
  "a simulated answer is never certain, and a download says what it lacks",
  CHROMIUM,
  async (visit) => {
    await visit.open(`#ask=${encodeURIComponent(`${HEAVY} * 1000000`)}&ask=d6 > 2`);
    await visit.sees(/as simulated None in [\d,]+ rolls \(with 95% confidence/, ".headlines");
    await visit.download("Download CSV");
    await visit.sees("It leaves out", ".actions");
  },
);

pageTest("a count of dice offers to compare their total", CHROMIUM, async (visit) => {
  await visit.open("#ask=2d6>=5");
  await visit.click("Write (2d6) >= 5");
  await visit.sees("83.33%", ".fresh .headlines");
});
