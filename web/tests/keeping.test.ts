import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { valueIn, withValue } from "../src/plan/top-keys";
import { ASSIGNED, planLink } from "../tools/browser/scenes";
import { CHROMIUM, EVERYWHERE, pageTest, SERVED } from "./setting";

pageTest("two tabs keep their own questions, records and plans", EVERYWHERE, async (first) => {
  const tabs = [
    { visit: first, dice: "d8", mean: "4.5" },
    { visit: await first.beside(), dice: "d12", mean: "6.5" },
  ];
  for (const { visit, dice } of tabs) {
    await visit.page.bringToFront();
    await visit.open(planLink(ASSIGNED, dice));
    await visit.write("Plan", `# ${dice}\n${ASSIGNED}`);
    await visit.click("Judge");
    await visit.write("Dice that were rolled", dice);
    await visit.click("Ask");
    await visit.write("Dice", dice);
  }
  for (const { visit, dice, mean } of tabs) {
    await visit.page.bringToFront();
    await visit.page.reload();
    await visit.sees(mean, ".headlines");
    await visit.click("Judge");
    await visit.sees(dice, "#judge .chart");
    await visit.click("Plan");
    await visit.sees(`# ${dice}`, ".source");
    await visit.click("All plans");
    await visit.sees(/Your plans d12 .* d8 /);
  }
});

pageTest("an example is a new plan each time, and each keeps its run", SERVED, async (first) => {
  for (const [visit, seed] of [
    [first, "A"],
    [await first.beside(), "B"],
  ] as const) {
    await visit.open("#plan");
    await visit.click("A blank plan");
    if (visit === first) await visit.click("Run");
    else await visit.write("Seed", seed);
  }
  await first.page.bringToFront();
  await first.sees("Figure 1");
  assert.doesNotMatch(await first.text(".source"), /seed/);
  await first.click("All plans");
  await first.click("Craps");
  await first.page.goBack();
  await first.page.goBack();
  await first.sees(/2d6 came to/, "#report");
});

pageTest("a plan that is open in two tabs is one plan", SERVED, async (first) => {
  await first.open(planLink(ASSIGNED));
  await first.write("Seed", "s1");
  const second = await first.beside();
  await second.open(await first.page.evaluate(() => location.hash));
  await second.write("Author", "Ada");
  await first.page.bringToFront();
  await first.sees(/seed = "s1".*author = "Ada"/, ".source");
});

pageTest("Back leads through recipes and tabs, with their views", CHROMIUM, async (visit) => {
  await visit.open("#ask=d4&ask=d8&view=at-most");
  await visit.sees(/At most.*at most each/s, ".answer");
  await (await visit.find(".cm-content", "Dice to compare")).focus();
  await visit.click("Recipes");
  await visit.page.$eval(".choices button", (recipe) => recipe.click());
  await visit.page.waitForFunction(() => /^#ask=d4&ask=(?!d8&).*view=at-most$/.test(location.hash));
  await visit.click("Check");
  await visit.page.goBack();
  await visit.page.goBack();
  await visit.sees(/2\.5.*4\.5/, ".headlines");
});

pageTest("plans outlast the tab, and are renamed and deleted", CHROMIUM, async (visit) => {
  await visit.open("#plan");
  await visit.click("A blank plan");
  await visit.write("The plan's name", "mine");
  await visit.write("Seed", "007 ");
  assert.match(readFileSync(await visit.download("Save the plan"), "utf8"), /^seed = "007"\n/);
  const later = await visit.beside();
  await later.open(planLink("[[roulette]]\nspins = 5"));
  await later.click("All plans");
  await later.click("Remove mine");
  await later.click("Remove plan");
  await later.click("Undo");
  await later.page.reload();
  await later.sees(/Your plans mine [^a-z]*[A-Z][a-z]+ [^a-z]* Start a plan/);
});

pageTest(
  "what the first page stored opens, with the seed and the author that it ran with",
  SERVED,
  async (visit) => {
    await visit.open("#check");
    await visit.page.evaluate((text) => {
      const plan = { name: "lab", text, seed: "s7", author: "Ada", luck: 5, isEdited: true };
      localStorage.setItem("croupier.plan", JSON.stringify(plan));
      localStorage.setItem(
        "croupier.question",
        '{"texts":["d20"],"parameters":[],"explodeDepth":"","wheel":""}',
      );
      localStorage.setItem("croupier.records", '{"text":"1 2 3 4 5 6 6"}');
    }, `${ASSIGNED}seeds = [\n  1, 2]\n`);
    const later = await visit.beside();
    await later.open();
    await later.sees("10.5", ".headlines");
    await later.click("Judge");
    await later.sees("Read 7");
    await later.page.reload();
    await later.click("Plan");
    await later.sees(/Your plans lab [^a-z]*[A-Z][a-z]+ [^a-z]* Start a plan/);
    await later.click("lab");
    await later.click("Run");
    await later.sees(/Ada.*seed is s7/, "#report");
  },
);

pageTest("a link from a disk has no path, and opens where it is pasted", CHROMIUM, async (visit) => {
  await visit.open("#ask=d10");
  await visit.click("Copy link");
  await visit.sees("nobody else can follow", "dialog");
  const link = await visit.page.$eval("dialog input", ({ value }) => value);
  assert.equal(link, "croupier.html#ask=d10");
  await visit.click("Close");
  await visit.write("Dice", "d4");
  await visit.write("Dice", link);
  await visit.sees("5.5", ".fresh .headlines");
  await visit.click("Open a link");
  await visit.write("A link", `file:///elsewhere/croupier.html${planLink(ASSIGNED)}`);
  await visit.click("Open");
  await visit.sees("steps = 600", ".source");
});

test("the seed's field reads and writes only the plan's own line", () => {
  const run = '[[dice_collection]]\ndice = """\nseed = d6; seed"""\n';
  assert.equal(valueIn(`Seed = '0 #7' # mine\n${run}`, "seed"), "0 #7");
  assert.equal(
    withValue(`seed = 1  # mine\n${run}`, "seed", '$& "x"'),
    `seed = "$& \\"x\\""  # mine\n${run}`,
  );
  assert.equal(
    withValue(`title = "t" # mine\n\n${run}`, "seed", "12"),
    `title = "t" # mine\nseed = 12\n\n${run}`,
  );
  assert.equal(withValue(withValue(`seed = 1\n${run}`, "seed", ""), "seed", "2"), `seed = 2\n${run}`);
  assert.equal(valueIn(`"seed" = 4\n${run}`, "seed"), "4");
  assert.equal(valueIn(`seeds = [1, 2]\n${run}`, "seed"), undefined);
  assert.equal(valueIn(`seed = 1\n${run}seed = 2`, "seed"), undefined);
});
