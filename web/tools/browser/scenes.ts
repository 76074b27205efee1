// The page's typical states, for the tests of access and for screenshots.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, ROOT } from "../paths";
import { temporaryFolder } from "./launch";
import type { Visit } from "./visit";

export const ASSIGNED = "[[dice_pair]]\nsides = 6\nsteps = 600\n";

/** Runs the command in `folder`, and gives its standard output. */
export function croupier(folder: string, ...words: string[]): string {
  return execFileSync(COMMAND, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}

/** A folder with `assigned.toml`, `roster.csv` and `class.zip`. Ada is honest, Bob edits a count, and Cyd is missing. */
export function madeUpClass(): string {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "assigned.toml"), ASSIGNED);
  writeFileSync(join(folder, "roster.csv"), "name,seed,number\nAda,s1,7001\nBob,s2,7002\nCyd,s3,7003\n");
  croupier(folder, "run", "assigned.toml", "--seed", "s1", "--author", "Ada", "--out", "class/Ada");
  croupier(folder, "run", "assigned.toml", "--seed", "s2", "--author", "Bob", "--out", "class/Bob");
  const edited = join(folder, "class/Bob/assigned/dice_pair.histogram.csv");
  writeFileSync(edited, readFileSync(edited, "utf8").replace(/(,600,1,7,)\d+/, "$1599"));
  execFileSync("zip", ["-qr", "class.zip", "class", "-x", "*/.croupier/*"], { cwd: folder });
  return folder;
}

export function planLink(text: string, name = "plan"): string {
  return `#plan=${encodeURIComponent(text)}&name=${name}`;
}

export function shipped(name: string): string {
  return readFileSync(join(ROOT, "experiments", `${name}.toml`), "utf8");
}

export const SCENES: Record<string, (visit: Visit) => Promise<void>> = {
  async ask(visit) {
    await visit.open();
    await visit.sees("12.24", ".headlines");
  },
  async roll(visit) {
    await visit.open("#ask=4d6kh3&ask=3d6&ask=2d6%2B6");
    await visit.click("At least");
    await visit.click("Roll");
    await visit.sees("Total", ".rolls");
    await (await visit.find(".chart", "Chart")).hover();
  },
  async reals(visit) {
    await visit.open(`#ask=${encodeURIComponent("x = normal(0, 1); (x, square: x^2)")}`);
    await visit.sees("confidence", ".headlines");
  },
  async several(visit) {
    await visit.open(`#ask=${encodeURIComponent("p = 6d6; (hits: count(p >= 5), ones: count(p = 1))")}`);
    await visit.click("Together");
  },
  async curve(visit) {
    await visit.open("#ask=matches((people)d365) >= 2&set=people=2..60");
    await visit.sees("50.73%");
  },
  async fault(visit) {
    await visit.open("#ask=d20%2B5 >= 15");
    await visit.sees("55.00%");
    await visit.write("Dice", "d20+bonus >= 15");
    await visit.sees("a parameter");
  },
  async recipes(visit) {
    await visit.open();
    await visit.click("Recipes");
  },
  async help(visit) {
    await visit.open();
    await visit.click("Notation");
  },
  async plan(visit) {
    await visit.open("#plan");
    await visit.click("Two dice");
    await visit.sees("Trials");
  },
  async choice(visit) {
    await visit.open(planLink(ASSIGNED, "lab 1"));
    await visit.click("All plans");
    await visit.sees("Craps");
  },
  async slider(visit) {
    await visit.open("#ask=%23 sword%0Ad20%2Bbonus >= 15&ask=%23 axe%0A2d20kl1%2Bbonus >= 12&set=bonus=5");
    await visit.sees("55.00%");
  },
  async report(visit) {
    await visit.open("#plan");
    await visit.click("Two dice");
    await visit.click("Run");
    await visit.sees("Figure 1");
  },
  async "plan-fault"(visit) {
    await visit.open(planLink("[[dice_pair]]\nside = 6\nsteps = 0\n"));
    await visit.sees("Line 3");
  },
  async "look-up"(visit) {
    await visit.open(planLink(shipped("best-play"), "best-play"));
    await visit.click("Look up");
    await visit.choose("Run", "pig-to-50");
    await visit.sees(/Mean score.*position/, "#look-up");
  },
  async check(visit) {
    await visit.open("#check");
    await visit.sees("Nothing leaves this computer");
  },
  async gradebook(visit) {
    const folder = madeUpClass();
    await visit.open("#check");
    await visit.pick("roster", join(folder, "roster.csv"));
    await visit.pick("hand-ins", join(folder, "class.zip"));
    await visit.click("Bob");
  },
  async judge(visit) {
    await visit.open("#judge");
    await visit.sees("stray this far");
  },
};
