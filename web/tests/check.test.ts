import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { croupier, madeUpClass } from "../tools/browser/scenes";
import { CHROMIUM, EVERYWHERE, pageTest, SERVED } from "./setting";

pageTest("a class gets a row for each student, and the command's gradebook", EVERYWHERE, async (visit) => {
  const folder = madeUpClass();
  await visit.open("#check");
  await visit.pick("assigned", join(folder, "assigned.toml"));
  await visit.pick("roster", join(folder, "roster.csv"));
  await visit.pick("hand-ins", join(folder, "class.zip"));
  await visit.sees(/Bob failed.*Cyd missing.*Ada verified/, ".gradebook");
  await visit.click("Bob");
  await visit.sees(/count is 599, and should be \d+/, "details[open] .hand-in");
  const stdout = readFileSync(await visit.download("Download the gradebook"), "utf8");
  const flags = ["--plan", "assigned.toml", "--roster", "roster.csv", "--gradebook"];
  assert.throws(() => croupier(folder, "verify", "class.zip", ...flags), { status: 1, stdout });
});

pageTest("the roster is filled as the command fills it", CHROMIUM, async (visit) => {
  const folder = madeUpClass();
  writeFileSync(join(folder, "liste.csv"), "Wer;seed;Punkte\r\nAda;s1;\r\nBob;s2;1\r\n");
  await visit.open("#check");
  await visit.pick("roster", join(folder, "liste.csv"));
  await visit.choose("Names are in", "Wer");
  await visit.pick("hand-ins", join(folder, "class.zip"));
  await visit.choose("Points go in", "Punkte");
  await visit.write("Points for a pass", "7,5");
  const stdout = readFileSync(await visit.download("Download the filled roster"), "utf8");
  assert.equal(stdout, "Wer;seed;Punkte\r\nAda;s1;7,5\r\nBob;s2;1\r\n");
  const flags = ["--roster", "liste.csv", "--name-column", "Wer", "--fill", "Punkte", "--points", "7,5"];
  assert.throws(() => croupier(folder, "verify", "class.zip", ...flags), { status: 1, stdout });
});

pageTest(
  "a folder is picked or dropped, and the seeds come from a chosen column",
  [...CHROMIUM, ...SERVED],
  async (visit) => {
    const folder = madeUpClass();
    await visit.open("#check");
    await visit.pick("folder", join(folder, "class/Bob"));
    await visit.sees("failed", ".gradebook");

    await visit.drop(join(folder, "class/Ada"));
    await visit.sees(/failed.*verified/, ".gradebook");
    await visit.click("Change the inputs");
    await visit.pick("roster", join(folder, "roster.csv"));
    await visit.choose("Seeds are in", "number");
    await visit.sees(/Ada failed/, ".gradebook");
  },
);

pageTest("students' own plans are held to the model answers", CHROMIUM, async (visit) => {
  const folder = madeUpClass();
  const model = (dice: string): string => {
    writeFileSync(join(folder, `${dice}.toml`), `[[dice_collection]]\ndice = "${dice}"\nrolls = 600\n`);
    return join(folder, `${dice}.toml`);
  };
  await visit.open("#check");
  await visit.pick("folder", join(folder, "class/Ada"));
  await visit.pick("model", model("d6+d6"));
  await visit.sees(/verified.*right/, ".gradebook");
  await visit.click("Change the inputs");
  await visit.click("Remove");
  await visit.pick("model", model("d11+1"));
  await visit.sees("failed", ".gradebook");
  await visit.click("Remove");
  await visit.pick("model", model("d0"));
  await visit.sees("d0.toml", ".notice.error");
});

pageTest("work of minutes is asked about, can be stopped, and can be left out", CHROMIUM, async (visit) => {
  const folder = madeUpClass();
  const plan = join(folder, "class/Bob/assigned/plan.toml");
  writeFileSync(plan, readFileSync(plan, "utf8").replace("600", "1e14"));
  execFileSync("zip", ["-qr", "long.zip", "class"], { cwd: folder });
  await visit.open("#check");
  await visit.pick("hand-ins", join(folder, "long.zip"));
  await visit.click("Check all");
  await visit.sees("2 of 2", ".progress");
  await visit.click("Stop");
  await visit.click("Check again");
  await visit.click("Leave out");
  await visit.sees(/refused.*verified/, ".gradebook");
  assert.doesNotMatch(await visit.text(), /--/);
});

pageTest("files that are dropped together go to their places, and counts filter", CHROMIUM, async (visit) => {
  const folder = madeUpClass();
  await visit.open("#check");
  writeFileSync(join(folder, "bad.toml"), "[[dice_pair]]");
  await visit.sees("Drop");
  await visit.drop(join(folder, "bad.toml"));
  await visit.sees("bad.toml", ".notice.error");
  await visit.drop(...["class.zip", "roster.csv", "assigned.toml"].map((name) => join(folder, name)));
  await visit.sees(/1 of 3 pass 1 failed 1 missing 1 verified/);
  await visit.click("1 missing");
  await visit.sees(/^Cyd missing[^A-Z]*$/, ".gradebook");
  await visit.click("1 missing");

  croupier(folder, "run", "assigned.toml", "--seed", "s3", "--author", "Cyd", "--out", "late");
  execFileSync("zip", ["-qr", "class.zip", "assigned"], { cwd: join(folder, "late") });
  await visit.pick("late", join(folder, "late/class.zip"));
  await visit.sees(/2 of 3 pass 1 failed 2 verified/);

  writeFileSync(join(folder, "dee.toml"), "[[dice_pair]]\nsides = 8\nsteps = 600\n");
  await visit.drop(join(folder, "dee.toml"));
  await visit.sees(/3 files and folders, roster.csv, assigned.toml .* 2 verified/);
  await visit.click("Keep only the last");
  await visit.sees(/2 missing 1 verified/);
});

pageTest("a faulty roster leaves the plan's place taken", CHROMIUM, async (visit) => {
  const folder = madeUpClass();
  writeFileSync(join(folder, "bad.csv"), "who,what\nAda,1\n");
  writeFileSync(join(folder, "dee.toml"), "[[dice_pair]]\nsides = 8\nsteps = 600\n");
  await visit.open("#check");
  await visit.sees("Drop");
  await visit.drop(...["assigned.toml", "bad.csv"].map((name) => join(folder, name)));
  await visit.sees("roster", ".notice.error");
  await visit.drop(...["class.zip", "roster.csv", "dee.toml"].map((name) => join(folder, name)));
  await visit.sees(/roster.csv, assigned.toml .* 1 verified/);
});
