// Plan: write a plan, run it, and read or hand in what it gives.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Mark, Source } from "../../generated/core";
import { quick } from "../core/core";
import { useJob } from "../core/use-job";
import { useLatest } from "../core/use-latest";
import { planLink } from "../links";
import { Button, plain } from "../shared/fields";
import { Download, DropZone } from "../shared/files";
import { CopyLink } from "../shared/link";
import { Failure } from "../shared/notice";
import { ProgressBar } from "../shared/progress";
import { useOpening } from "./choice";
import { type Document, keep } from "./documents";
import { type Panel, Results } from "./results";
import { type Ran, run } from "./run";
import { Writing } from "./writing";

/** The last run of each plan, for when it is opened again. */
const runs = new Map<string, Ran & { source: Source }>();

interface Props {
  document: Document;
  /** With no ID, back to the choice. */
  onOpen: (id?: string) => void;
}

export function Plan({ document, onOpen }: Props): JSX.Element {
  const { name, text, luck } = document;
  const source = useMemo(() => ({ name, text, luck }), [name, text, luck]);
  const change = (change: Partial<Source>): void => void keep({ ...document, ...change });
  const check = useLatest(source, (core, source) => core.call("checkPlan", source, false));
  const isUpToDate = check.done?.input === source;
  // Some warnings take seconds to find, and no fault should wait for them.
  const search = useLatest(isUpToDate && check.done?.value.isCutShort ? source : undefined, (core, source) =>
    core.call("checkPlan", source, true),
  );
  const checked = search.done?.input === source ? search.done : check.done;
  const [open, openError] = useOpening(onOpen);

  const job = useJob<Ran & { source: Source }>();
  const [panel, setPanel] = useState<Panel>("report");
  const results = useRef<HTMLDivElement>(null);
  const cantStart = job.progress !== undefined || (isUpToDate && !checked?.value.outline);
  const start = (): void => {
    if (cantStart) return;
    setPanel("report");
    job.start("Getting ready…", async (job) => ({ source, ...(await run(source, job)) }));
  };
  if (job.value) runs.set(document.id, job.value);
  const ran = runs.get(document.id);
  const isStale = ran && JSON.stringify(ran.source) !== JSON.stringify(source);
  // Beside the editor it starts at its top, and below it, it comes into view.
  useEffect(() => job.value && results.current?.scrollIntoView(), [job.value]);
  useEffect(() => {
    if (job.error || job.wasStopped) job.forgetEnd();
  }, [source]);
  useWarningBeforeLeaving(job.progress !== undefined || job.wasStopped === true);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Run button does the same.
    <div
      class="plan columns"
      onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && start()}
    >
      <DropZone class="desk stack unprinted" onDrop={open}>
        <div class="row actions">
          <Button kind="quiet" onClick={() => onOpen()}>
            All plans
          </Button>
          <label class="name">
            <input
              aria-label="The plan's name"
              value={name}
              ref={plain}
              onInput={({ currentTarget }) => change({ name: currentTarget.value })}
            />
          </label>
          <Download kind="quiet" make={async () => ({ name: `${name || "plan"}.toml`, contents: text })}>
            Save the plan
          </Download>
          <CopyLink hash={() => planLink(source)} />
        </div>
        <Failure error={openError ?? check.error} />
        <Writing source={source} checked={checked?.value} isUpToDate={isUpToDate} onChange={change} />
        {job.progress && <ProgressBar progress={job.progress} onStop={job.stop} />}
        <Failure error={job.error} />
        <div class="row running">
          <Button kind={ran && !isStale ? undefined : "primary"} disabled={cantStart} onClick={start}>
            Run
          </Button>
          {ran && !isStale && !job.progress && (
            <Download
              kind="primary"
              make={async () => ({
                name: `${ran.folder.name}.zip`,
                contents: await quick.call("zip", ran.folder),
              })}
            >
              Download the file to hand in
            </Download>
          )}
          <span class="hint" role="status">
            {isUpToDate && <Count marks={checked?.value.marks ?? []} />}
            {job.wasStopped &&
              "Stopped. Run goes on from there, unless the page is closed or reloaded first."}
            {ran && !isStale && !job.wasStopped && !job.progress && ran.summary}
            {!ran && !job.wasStopped && !cantStart && <kbd>Ctrl+Enter</kbd>}
          </span>
        </div>
      </DropZone>
      <div class="results stack" ref={results}>
        <Results panel={panel} onPanel={setPanel} checked={checked} ran={ran} isStale={isStale === true} />
      </div>
    </div>
  );
}

function Count({ marks }: { marks: Mark[] }): JSX.Element | null {
  const [first] = marks;
  if (!first) return null;
  return (
    <b class={first.severity}>
      {marks.length} {first.severity === "error" ? "fault" : "warning"}
      {marks.length > 1 && "s"}.{" "}
    </b>
  );
}

function useWarningBeforeLeaving(wouldLoseWork: boolean): void {
  useLayoutEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (wouldLoseWork) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [wouldLoseWork]);
}
