// Runs a plan on all cores. Each worker cuts what is left into the same numbered pieces, and is told
// which of them to tally.

import type { Folder, Outlook, Source } from "../../generated/core";
import { type Core, Crash, Stopped } from "../core/core";
import type { Job } from "../core/use-job";
import { duration } from "../shared/progress";
import { replaceTallies, storedTallies, storeTallies } from "./tallies";

/** What one call to a worker should take, in milliseconds. A stop loses no more than that. */
const BATCH_TIME = 100;
/** Work of fewer seconds is over before a further worker is ready. */
const WORTH_SHARING = 0.1;
/** What all workers together may hold. Each has its own copy of a game's tables. */
const MOST_MEMORY = 2 ** 30;
/** Records are joined once this many more characters of them have come. */
const JOIN_AFTER = 8e6;

export interface Ran {
  folder: Folder;
  html: string;
  summary: string;
}

export async function run(source: Source, job: Job): Promise<Ran> {
  const [lead, earlier] = [job.newCore(), storedTallies()];
  await lead.call("openRun", source, earlier);
  const outlook = await lead.call("outlook", earlier);
  const room = Math.min(navigator.hardwareConcurrency || 1, Math.floor(MOST_MEMORY / lead.memory));
  const workers = outlook.seconds < WORTH_SHARING ? 1 : Math.max(1, room);
  job.show({
    label: `${outlook.work}: about ${duration(outlook.seconds / workers)}.`,
    share: shareDone(outlook, 0),
  });

  const simulation = new Simulation(lead, outlook, job);
  const helpers = Array.from({ length: workers - 1 }, job.newCore);
  for (const helper of helpers) {
    // The others do the share of a helper that is slow to start, or can't.
    helper.call("openRun", source, earlier).then(
      () => simulation.employ(helper),
      () => helper.stop(),
    );
  }
  const tallies = await simulation.finish();
  for (const helper of helpers) helper.stop();

  job.show({ label: "Working out theory, and writing the report…", share: undefined });
  const folder = await lead.call("finishRun", earlier + tallies);
  const text = (name: string): string =>
    new TextDecoder().decode(folder.files.find((file) => file.name === name)?.bytes);
  replaceTallies(tallies, text("tallies.txt"));
  return { folder, html: text("report.html"), summary: outlook.summary };
}

/** With what a run that was stopped has done. */
function shareDone({ draws, resumed }: Outlook, done: number): number {
  return (resumed + done) / (resumed + draws || 1);
}

class Simulation {
  #nextPiece = 0;
  #isOver = false;
  #draws = 0;
  #tallies = "";
  #joinedLength = 0;
  /** Of the faults in play, the one in the earliest piece is told, however the work was shared. */
  #faults: { piece: number; error: unknown }[] = [];
  #shifts: Promise<void>[] = [];
  #started = performance.now();

  constructor(
    private lead: Core,
    private outlook: Outlook,
    private job: Job,
  ) {}

  employ(core: Core): void {
    if (!this.#isOver) this.#shifts.push(this.#work(core));
  }

  /** Gives the records of all that was simulated. */
  async finish(): Promise<string> {
    await this.#work(this.lead);
    await Promise.all(this.#shifts);
    const [fault] = this.#faults.sort((a, b) => a.piece - b.piece);
    if (fault) throw fault.error;
    return this.#tallies;
  }

  async #work(core: Core): Promise<void> {
    for (let count = 1; !this.#isOver; ) {
      const [piece, started] = [this.#nextPiece, performance.now()];
      this.#nextPiece += count;
      try {
        const { tallies, draws, isLast } = await core.call("tallyPieces", piece, count);
        this.#isOver ||= isLast;
        this.#take(tallies, draws);
        const fitting = Math.floor((count * BATCH_TIME) / (performance.now() - started));
        count = Math.max(1, Math.min(2 * count, fitting));
        if (core === this.lead && this.#tallies.length > 2 * this.#joinedLength + JOIN_AFTER)
          await this.#join();
      } catch (error) {
        this.#isOver = true;
        this.#faults.push({ piece: error instanceof Stopped || error instanceof Crash ? -1 : piece, error });
      }
    }
  }

  #take(tallies: string, draws: number): void {
    storeTallies(tallies);
    this.#tallies += tallies;
    this.#draws += draws;
    const [share, seconds] = [this.#draws / this.outlook.draws, (performance.now() - this.#started) / 1000];
    // The estimate stands until the pace can be told.
    if (seconds < 1 || !(share > 0)) return;
    const left = duration((seconds * (1 - share)) / share);
    const done = shareDone(this.outlook, this.#draws);
    this.job.show({
      label: `${this.outlook.work}: ${Math.floor(100 * done)}%, about ${left} left.`,
      share: done,
    });
  }

  async #join(): Promise<void> {
    const parts = this.#tallies;
    const joined = await this.lead.call("joinTallies", parts);
    replaceTallies(parts, joined);
    this.#tallies = joined + this.#tallies.slice(parts.length);
    this.#joinedLength = joined.length;
  }
}
