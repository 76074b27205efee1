// Plan: write a plan, run it, and read or hand in what it gives.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Folder, Source } from "../../generated/core";
import { complaint, quick } from "../core/core";
import { useJob } from "../core/use-job";
import { useLatest } from "../core/use-latest";
import { Button, TextField } from "../shared/fields";
import { save } from "../shared/files";
import { luck } from "../shared/luck";
import { Failure, Notice } from "../shared/notice";
import { ProgressBar } from "../shared/progress";
import { Report } from "../shared/report";
import { DataTable } from "../shared/table";
import { Tabs } from "../shared/tabs";
import type { Draft } from "./draft";
import { Files } from "./files";
import { LookUp } from "./look-up";
import { run } from "./run";
import { Writing } from "./writing";

const PANELS = ["report", "files", "look-up"] as const;

interface Outcome {
  source: Source;
  html: string;
  /** Odds have no folder. */
  folder?: Folder;
  summary: string;
}

export function Plan({ draft }: { draft: Draft }): JSX.Element {
  const { source } = draft;
  const check = useLatest(source, (core, source) => core.call("checkPlan", source, false));
  const checked = check.done?.value;
  // Some warnings take seconds to find, and no fault should wait for them.
  const mayHideWarnings = check.done?.input === source && checked?.isCutShort;
  const search = useLatest(mayHideWarnings ? source : undefined, (core, source) =>
    core.call("checkPlan", source, true),
  );

  const job = useJob<Outcome>();
  const [panel, setPanel] = useState<(typeof PANELS)[number]>("report");
  const [zipError, setZipError] = useState<string>();
  const [outcome, folder] = [job.value, job.value?.folder];
  const cantStart = job.progress !== undefined || (!check.isBusy && checked?.outline === undefined);

  const start: typeof job.start = (label, work) => {
    setPanel("report");
    setZipError(undefined);
    job.start(label, work);
  };
  const startRun = (): void =>
    start("Getting ready…", async (job) => ({ source, ...(await run(source, job)) }));
  const startOdds = (): void =>
    start("Working out the odds…", async ({ newCore }) => {
      return {
        source,
        html: await newCore().call("planOdds", source),
        summary: "Theory alone: nothing was simulated.",
      };
    });
  const download = (folder: Folder): Promise<void> =>
    quick.call("zip", folder).then(
      (zip) => save(`${folder.name}.zip`, zip),
      (error: unknown) => setZipError(complaint(error)),
    );

  return (
    <div class="plan columns">
      <div class="stack unprinted">
        <Writing draft={draft} checked={search.done?.input === source ? search.done : check.done} />
        <Failure error={check.error} />
      </div>
      <div class="stack">
        <div class="stack unprinted">
          <div class="fields">
            <TextField
              label="Seed"
              hint={checked?.drawnSeed ?? "The plan's own"}
              value={source.seed}
              onChange={(seed) => draft.change({ seed })}
            />
            <TextField
              label="Author"
              hint="Your name"
              value={source.author}
              onChange={(author) => draft.change({ author })}
            />
          </div>
          {checked?.drawnSeed && (
            <p class="hint">
              The plan has no seed, so <code>{checked.drawnSeed}</code> was drawn. It stays until you change
              it.{" "}
              <Button kind="quiet" onClick={() => draft.change({ luck: luck() })}>
                Draw another
              </Button>
            </p>
          )}
          <div class="row">
            <Button kind="primary" disabled={cantStart} onClick={startRun}>
              Run
            </Button>
            <Button disabled={cantStart} onClick={startOdds}>
              Odds
            </Button>
            {folder && <Button onClick={() => download(folder)}>Download</Button>}
            <span class="hint" role="status">
              {job.wasStopped && "Stopped. Run goes on from where it was."}
              {!job.wasStopped && !job.progress && !job.error && outcome?.summary}
            </span>
          </div>
          {job.progress && <ProgressBar progress={job.progress} onStop={job.stop} />}
          <Failure error={job.error ?? zipError} />
          {outcome && !job.progress && JSON.stringify(outcome.source) !== JSON.stringify(source) && (
            <Notice kind="note">
              The plan has changed since these results. Run it to bring them up to date.
            </Notice>
          )}
          <Tabs label="Results" names={PANELS} chosen={panel} onChoose={setPanel} />
        </div>
        <div id="report" role="tabpanel" aria-labelledby="report-tab" hidden={panel !== "report"}>
          {outcome ? (
            <Report html={outcome.html} />
          ) : (
            <div class="stack">
              {checked?.outline && <DataTable table={checked.outline} />}
              <p class="empty">
                {checked && !checked.outline && "Mend the faults that are listed under the plan. Then "}
                <b>Run</b> simulates the plan, and shows its report here. <b>Odds</b> shows theory alone.
              </p>
            </div>
          )}
        </div>
        <div id="files" role="tabpanel" aria-labelledby="files-tab" hidden={panel !== "files"}>
          {panel === "files" && <Files folder={folder} />}
        </div>
        <div id="look-up" role="tabpanel" aria-labelledby="look-up-tab" hidden={panel !== "look-up"}>
          {panel === "look-up" && <LookUp source={source} runs={checked?.runs ?? []} />}
        </div>
      </div>
    </div>
  );
}
