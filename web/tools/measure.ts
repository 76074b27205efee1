// Measures the page in Chromium: its size, its time to an answer, and its speed as a ratio to the command's.

import { statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { launch, temporaryFolder } from "./browser/launch";
import { croupier, planLink, shipped } from "./browser/scenes";
import { Visit } from "./browser/visit";
import { recipes } from "./manual";
import { PAGE } from "./paths";

const REPEATS = 3;
const PLANS: Record<string, string> = {
  roulette: "seed = 1\n[[roulette]]\nspins = 1e10\n",
  "2d6": 'seed = 1\n[[dice_collection]]\ndice = "2d6"\nrolls = 1e10\n',
  craps: shipped("craps").replace(/^plays = .*/m, "plays = 4e8"),
};

const browser = await launch("chromium");

async function repeated(measure: () => Promise<number>): Promise<number[]> {
  const values = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) values.push(await measure());
  return values.sort((a, b) => a - b);
}

async function inVisit<Value>(work: (visit: Visit) => Promise<Value>): Promise<Value> {
  const visit = await Visit.begin(browser);
  return work(visit).finally(() => visit.end());
}

/** Runs in the page. Notes in `window.answered` each time that a new answer is drawn, from the last input. */
function timeAnswers(): void {
  let [asked, isWaiting] = [0, true];
  const ask = (): void => {
    [asked, isWaiting] = [performance.now(), false];
    Object.assign(window, { answered: undefined });
  };
  addEventListener("keydown", ask, true);
  addEventListener("paste", ask, true);
  new MutationObserver(() => {
    isWaiting ||= document.querySelector(".working") !== null;
    if (!isWaiting || !document.querySelector(".answer.fresh")) return;
    isWaiting = false;
    requestAnimationFrame(() => Object.assign(window, { answered: performance.now() - asked }));
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

async function answerTime({ page }: Visit): Promise<number> {
  return (await (await page.waitForFunction("window.answered", { polling: 200 })).jsonValue()) as number;
}

async function firstAnswer(visit: Visit): Promise<number> {
  await visit.page.evaluateOnNewDocument(timeAnswers);
  await visit.open();
  return answerTime(visit);
}

/** Each recipe is timed once, from its last key, so that no answer has been worked out before. */
async function recipeTimes(visit: Visit): Promise<[number, string][]> {
  await firstAnswer(visit);
  const times: [number, string][] = [];
  for (const { text } of recipes()) {
    await visit.write("Dice", text.slice(0, -1));
    await visit.page.waitForSelector(".working", { hidden: true });
    await visit.page.keyboard.type(text.slice(-1));
    times.push([await answerTime(visit), text]);
  }
  return times.sort(([a], [b]) => a - b);
}

async function seconds(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** From the click on Run to the report. */
function pageSeconds(plan: string, workers: number): Promise<number> {
  return inVisit(async (visit) => {
    await visit.page.evaluateOnNewDocument((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
    }, workers);
    await visit.open(planLink(plan));
    await visit.sees("Trials");
    return seconds(async () => {
      await visit.click("Run");
      await visit.page.waitForFunction(() => document.querySelector(".report"), { polling: "mutation" });
    });
  });
}

function commandSeconds(plan: string): Promise<number> {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "plan.toml"), plan);
  const kernel = process.arch === "x64" ? "avx2" : "auto";
  return seconds(() => croupier(folder, "run", "plan.toml", "--quiet", "--threads", "1", "--kernel", kernel));
}

try {
  console.log(`${cpus()[0]?.model}, ${await browser.version()}`);
  console.log(`Size: ${(statSync(PAGE).size / 1e6).toFixed(2)} MB`);
  const firsts = await repeated(() => inVisit(firstAnswer));
  console.log(`First answer: ${firsts.map(Math.round).join(", ")} ms`);
  const times = await inVisit(recipeTimes);
  console.log(
    `After a key, over ${times.length} recipes: median ${times[times.length >> 1]?.[0].toFixed(0)} ms`,
  );
  for (const [time, text] of times.slice(-3)) console.log(`  ${time.toFixed(0)} ms: ${text}`);

  console.log(`Speed, the best of ${REPEATS}:`);
  for (const [name, plan] of Object.entries(PLANS)) {
    let [command, one, two] = [Infinity, Infinity, Infinity];
    // In turn, so that a busy spell of the machine slows all three.
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      command = Math.min(command, await commandSeconds(plan));
      one = Math.min(one, await pageSeconds(plan, 1));
      two = Math.min(two, await pageSeconds(plan, 2));
    }
    const ratios = `${(command / one).toFixed(2)} of the command on one thread, ${(one / two).toFixed(2)} times that on two`;
    console.log(`  ${name}: ${ratios} (${[command, one, two].map((time) => time.toFixed(2)).join(", ")} s)`);
  }
} finally {
  await browser.close();
}
