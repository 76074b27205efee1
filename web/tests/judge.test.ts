import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../tools/browser/launch";
import { croupier, planLink, shipped } from "../tools/browser/scenes";
import { CHROMIUM, EVERYWHERE, pageTest } from "./setting";

const RECORDS = "What came up";

pageTest("pasted rolls are read back, and get the command's statistics", EVERYWHERE, async (visit) => {
  const [folder, rolls] = [temporaryFolder(), "7 8 2 12 7 6 9 5 7 10 4"];
  writeFileSync(join(folder, "rolls.txt"), rolls);
  await visit.open("#judge");
  await visit.sees(/This doesn't look fair Fair rolls stray this far.*Recorded/);
  await visit.click("In detail");
  await visit.sees("Figure 1");
  assert.doesNotMatch(await visit.text(), /Simulated|\.svg|folder/);
  await visit.write(RECORDS, rolls);
  await visit.sees("Line 1", "#judge .notice.error");
  await visit.write("Dice that were rolled", "2d6");
  await visit.sees(/Too few to tell.*Read 11 /);
  const csv = readFileSync(await visit.download("Download CSV"), "utf8");
  assert.equal(csv, croupier(folder, "judge", "rolls.txt", "--dice", "2d6", "--csv"));
});

pageTest("a table's headings are offered, for its outcomes and its rows", CHROMIUM, async (visit) => {
  const file = join(temporaryFolder(), "class.csv");
  writeFileSync(file, "who;throw;result\nAda;1;3\nAda;2;6\nBob;1;2\nBob;2;2\nBob;3;5\n");
  await visit.open("#judge");
  await visit.pick("records", file);
  await visit.sees(/\S/, "#judge .notice.error");
  assert.doesNotMatch(await visit.text(), /--/);
  await visit.click("result");
  await visit.sees(/Read 5 /, "#judge .notice");
  await visit.click("Read only some rows");
  await visit.write("is", "Bob");
  await visit.sees(/Read 3 /, "#judge .notice");
});

pageTest("any table that the command reads by column is read", CHROMIUM, async (visit) => {
  await visit.open("#judge");
  await visit.write(RECORDS, "Games night, 3 March, new dice\nred,green,blue\n6,3,6\n1,5,6");
  await visit.click("green");
  await visit.sees(/Read 2 .*green/, "#judge .notice");
  await visit.write(RECORDS, "Ours\n1/2\n6/3\n1/5\n2/2");
  await visit.click("A table whose headings");
  await visit.write("Headings are in line", "2");
  await visit.write("Cells are separated by", "/");
  await visit.click("2");
  await visit.sees(/Read 3 .*3, 5, 2/, "#judge .notice");
});

pageTest("counts, labels and a wheel's pockets are judged", CHROMIUM, async (visit) => {
  await visit.open("#judge");
  await visit.write(RECORDS, "14 9 11 8 12 6");
  await visit.click("These are counts");
  await visit.sees("60 rolls");
  await visit.click("These are counts");
  await visit.write(RECORDS, "H T T H H T H");
  await visit.write("Dice that were rolled", 'd{"H", "T"}');
  await visit.sees("7 rolls");
  await visit.write(RECORDS, "00 13 13 5");
  await visit.click("A wheel");
  await visit.choose("Wheel", "american");
  await visit.click("In detail");
  await visit.sees("Recorded spins");
});

pageTest("a program's plays are judged against a run of the plan", CHROMIUM, async (visit) => {
  await visit.open(planLink(shipped("craps")));
  await visit.click("Judge");
  await visit.write(RECORDS, "win lose lose win lose");
  await visit.click("A run of my plan");
  await visit.click("In detail");
  await visit.sees(/Recorded plays.*49\.29%/);
  await visit.write(RECORDS, "1 4 2 1 7 3");
  await visit.click("The records are numbers of turns");
  await visit.click("In detail");
  await visit.sees(/Recorded plays.*3\.37/);
});

pageTest("each die's column is judged, and all together", CHROMIUM, async (visit) => {
  await visit.open("#judge");
  const rows = Array.from({ length: 60 }, (_, row) => `${1 + (row % 3)},${4 + (row % 3)},${1 + (row % 6)}`);
  await visit.write(RECORDS, ["red,green,blue", ...rows].join("\n"));
  for (const die of ["red", "green", "blue"]) await visit.click(die);
  await visit.sees(
    /This doesn't look fair .*is red and green\..*blue This looks fair.*All together This looks fair/,
  );
});
