import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../tools/browser/launch";
import { ASSIGNED, croupier, planLink, shipped } from "../tools/browser/scenes";
import { CHROMIUM, EVERYWHERE, pageTest } from "./setting";

pageTest(
  "an assignment is opened, run with a seed and an author, and handed in",
  EVERYWHERE,
  async (visit) => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "lab.toml"), `\ufeff${ASSIGNED.replaceAll("\n", "\r\n")}`, "utf16le");
    await visit.open("#plan");
    await visit.pick("plan", join(folder, "lab.toml"));
    await visit.sees("steps = 600");
    await visit.write("Seed", "s1");
    await visit.write("Author", "Ada");
    await visit.click("Run");
    await visit.sees(/lab Ada.*Figure 1/, "#report");
    assert.match(croupier(folder, "verify", await visit.download("Download")), /^verified .* Ada +s1/);

    croupier(folder, "run", "lab.toml", "--seed", "s1", "--author", "Ada");
    await visit.click("Files");
    await visit.choose("File", "tables.md");
    await visit.sees("| :--", "#files");
    assert.deepEqual(
      readFileSync(await visit.download("Save this file")),
      readFileSync(join(folder, "output/lab/tables.md")),
    );
  },
);

pageTest("faults and warnings stand in their places, and keys are completed", CHROMIUM, async (visit) => {
  await visit.open(planLink('title = "é😀"\n[[dice_pair]]\nsides = 0\nsteps = 5\n'));
  await visit.sees(/sides.*Line 3/, ".notice.error");
  assert.equal(await visit.text(".source .cm-lintRange-error"), "0");
  await visit.write("Plan", '[[dice_collection]]\nparameters = { n = 1 }\ndice = "3d6"\nrolls = 5\n');
  await visit.sees("Line 2", ".notice.warning");
  await visit.page.keyboard.type("repl", { delay: 30 });
  await (await visit.find("[role=option]", "replicates")).click();
  await visit.sees(/rolls = 5 replicates/, ".source .cm-content");
});

pageTest("a drawn seed stays, and a second run simulates only new trials", CHROMIUM, async (visit) => {
  await visit.open(planLink(ASSIGNED));
  await visit.sees("was drawn");
  const seed = await visit.text(".plan .hint code");
  await visit.click("Run");
  await visit.sees(seed, "#report");
  await visit.write("Plan", ASSIGNED.replace("600", "[600, 700, 800]"));
  await visit.sees("has changed");
  await visit.click("Run");
  await visit.sees("Simulated 2 trials, and reused 1.");
  await visit.page.reload();
  await visit.sees(seed);
  await visit.click("Draw another");
  await visit.sees(new RegExp(`so (?!${seed})\\S+ was drawn`));
});

pageTest("a long run shows the time left, stops, and goes on to the right bytes", CHROMIUM, async (visit) => {
  await visit.open(planLink("seed = 1\n[[roulette]]\nspins = 8e9\n"));
  await visit.click("Run");
  await visit.sees(/%, about .* left/);
  await visit.click("Stop");
  await visit.sees(/Stopped.*reloaded/);
  assert.ok(await visit.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  await visit.click("Run");
  await visit.sees(/8,000,000,000 draws/, ".progress");
  assert.ok(await visit.page.$eval("progress", ({ position }) => position !== 0));
  await visit.sees(/went on from [\d,]+ draws/);
  assert.match(croupier(".", "verify", await visit.download("Download")), /^verified/);
});

pageTest("a fault in play is the command's", CHROMIUM, async (visit) => {
  const [folder, text] = [
    temporaryFolder(),
    'seed = 1\n[[game]]\nplays = 1e8\nstate = { x = 1 }\nroll = "a = d6"\n' +
      'rules = [{ when = "a < 4", end = "done" }, { set = { x = "x * 4" } }]\n',
  ];
  writeFileSync(join(folder, "plan.toml"), text);
  await visit.open(planLink(text));
  await visit.click("Run");
  await visit.sees(/play [\d,]+/, ".notice.error");
  const [play = "none"] = (await visit.text(".notice.error")).match(/play [\d,]+/) ?? [];
  assert.throws(() => croupier(folder, "run", "plan.toml"), new RegExp(play));
});

pageTest("odds show theory alone, and leave a finished run", CHROMIUM, async (visit) => {
  await visit.open("#plan");
  await visit.click("Craps");
  await (await visit.find(".cm-content", "Plan")).focus();
  await visit.page.keyboard.down("Control");
  await visit.page.keyboard.press("Enter");
  await visit.page.keyboard.up("Control");
  await visit.sees("Figure 1", "#report");
  await visit.click("Odds");
  await visit.sees("49.29%", "#odds");
  await visit.click("Report");
  await visit.sees("Figure 1", "#report");
  assert.match(await visit.download("Download"), /craps\.zip$/);
  await visit.write("Seed", "2");
  await visit.sees("has changed");
  assert.doesNotMatch(await visit.text(), /Download/);
});

pageTest("faults are counted, and their offers are taken with a click", CHROMIUM, async (visit) => {
  const slips = '[[dice_collection]]\nroll = 5\ndice = "4d6d1"\n// mine\nparameters = { a = 1 b = 2 }\n';
  await visit.open(planLink(slips));
  await visit.sees("4 faults", ".running");
  for (const offer of ["rolls", 'dice = "4d6dl1"', "# mine", "parameters = { a = 1, b"])
    await visit.click(`Write ${offer}`);
  await visit.sees("Trials", "#report");
  await visit.write("Plan", "");
  await visit.page.keyboard.type("[[dice", { delay: 30 });
  await (await visit.find("[role=option]", "dice_pair")).click();
  await visit.sees(/^\[\[dice_pair\]\] ?$/, ".source .cm-content");
});

pageTest(
  "a report goes from its answer to its histogram and the assignment's lines",
  CHROMIUM,
  async (visit) => {
    await visit.open(planLink(shipped("two-dice")));
    await visit.click("Run");
    await visit.sees(/on average.*Figure 1.*Sum of 9: =+ .*End of Processing.*Verdict/, "#report");
    await visit.page.evaluate(() => scrollTo(0, 2000));
    assert.ok(await (await visit.find("button", "Run")).isIntersectingViewport());
  },
);

pageTest("any spin is looked up as the command traces it", CHROMIUM, async (visit) => {
  await visit.open(planLink(shipped("roulette")));
  await visit.click("Look up");
  await visit.choose("Size", "10,000,000,000");
  await visit.write("From", "9e9");
  const traced = croupier(
    "..",
    "trace",
    "experiments/roulette.toml",
    "--size",
    "1e10",
    "--from",
    "9e9",
    "--count",
    "10",
  );
  await visit.sees(traced.replace(/[,\s]+/g, " ").trim(), "#look-up");
  await visit.write("From", "2e10");
  await visit.sees(/^[^-]*10,000,000,000/, "#look-up .notice");
});

pageTest("a situation's options are listed, the best first", CHROMIUM, async (visit) => {
  const game =
    '[[game]]\nplays = 10\nmaximise = "win"\nstate = { need = 2 }\nroll = "n = choose({4, 6}); a = d(n)"\n' +
    'rules = [{ when = "a = need", end = "win" }, { when = "a = 1 and need = 2", set = { need = "5" } }, { when = "a > 1 or need = 5", end = "lose" }]\n';
  await visit.open(planLink(game));
  await visit.click("Look up");
  await visit.sees(/ 4 25% 6 16\.6/, "#look-up");
  await visit.write("need", "5");
  await visit.write("Plan", `${game}slip`);
  await visit.sees("1 fault");
  await visit.write("Plan", game);
  await visit.sees("No play can come to this situation", "#look-up");
});

pageTest("printing shows the report alone", CHROMIUM, async (visit) => {
  await visit.open(planLink(ASSIGNED));
  await visit.click("Run");
  await visit.sees("Figure 1");
  const report = await visit.text("#report");
  await visit.page.emulateMediaType("print");
  assert.equal((await visit.text("body")).trim().slice(0, 40), report.trim().slice(0, 40));
});
