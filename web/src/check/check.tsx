// Check: verifies what a class handed in.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ClassFiles, NamedBytes, Survey, Verdicts } from "../../generated/core";
import { useJob } from "../core/use-job";
import { useLatest } from "../core/use-latest";
import { Button } from "../shared/fields";
import { bytesOf, DropZone, PickButton, type Picked } from "../shared/files";
import { Failure, Notice } from "../shared/notice";
import { duration, ProgressBar } from "../shared/progress";
import { type Assigned, Assignment, NO_COLUMNS, rosterFile } from "./assignment";
import { Fill } from "./fill";
import { Gradebook } from "./gradebook";
import { joined, mark, repeated, sorted, top, withLast } from "./sorting";

/** Work of more seconds is only begun once the teacher has agreed. */
const WORTH_ASKING = 100;

type Outcome = { verdicts: Verdicts; survey?: undefined } | { verdicts?: undefined; survey: Survey };
type Permission = "ask" | "all" | "short";

async function read(picked: Picked): Promise<NamedBytes> {
  return { name: picked.path, bytes: await bytesOf(picked) };
}

async function classFiles(handIns: Picked[], assigned: Assigned): Promise<ClassFiles> {
  const { plan, model, roster } = assigned;
  return {
    handIns: await Promise.all(handIns.map(read)),
    plan: plan && (await read(plan)),
    model: model && (await read(model)),
    roster: roster && (await rosterFile(roster, assigned)),
  };
}

export function Check(): JSX.Element {
  const [handIns, setHandIns] = useState<Picked[]>([]);
  const [assigned, setAssigned] = useState<Assigned>(NO_COLUMNS);
  const job = useJob<Outcome>();
  const own = useLatest(assigned, async (core, assigned) =>
    core.call("checkAssignment", await classFiles([], assigned)),
  );
  const faulty = useLatest(own.error ? assigned : undefined, async (core, assigned) => {
    const fails = async (alone: Assigned): Promise<boolean> =>
      core.call("checkAssignment", await classFiles([], alone)).then(
        () => false,
        () => true,
      );
    return {
      roster: await fails({ ...assigned, plan: undefined, model: undefined }),
      plan: await fails({ ...NO_COLUMNS, plan: assigned.plan }),
    };
  }).done;
  const [isFolded, setIsFolded] = useState(false);

  const check = (handIns: Picked[], assigned: Assigned, permission: Permission): void => {
    setHandIns(handIns);
    setAssigned(assigned);
    job.clear();
    if (handIns.length === 0) return;
    job.start("Looking for hand-ins…", async ({ newCore, show }) => {
      const core = newCore();
      core.onProgress = show;
      const survey = await core.call("openClass", await classFiles(handIns, assigned));
      if (permission === "ask" && survey.seconds > WORTH_ASKING) return { survey };
      return { verdicts: await core.call("verifyClass", permission === "short") };
    });
  };
  const take = (files: Picked[]): void => {
    const known = [assigned.roster, assigned.plan, assigned.model].flatMap((file) =>
      file ? mark(file) : [],
    );
    const isFaulty = faulty?.input === assigned ? faulty.value : undefined;
    const isFree = {
      roster: !assigned.roster || isFaulty?.roster === true,
      plan: !assigned.plan || isFaulty?.plan === true,
    };
    const {
      handIns: later,
      roster,
      plan = assigned.plan,
    } = sorted(
      files.filter((file) => !known.includes(mark(file))),
      isFree,
    );
    check(joined(handIns, later), { ...assigned, plan, ...(roster && { ...NO_COLUMNS, roster }) }, "ask");
  };
  const { survey, verdicts } = job.value ?? {};
  // It is told once a drop can mend it.
  const error = own.error ? (faulty?.input === assigned ? own.error : undefined) : job.error;
  const [hasFolded, setHasFolded] = useState(false);
  useEffect(() => {
    // Only the first result folds them, so that they stay while a column is being chosen.
    if (verdicts && !hasFolded) setIsFolded(true);
    if (verdicts) setHasFolded(true);
    if (error) setIsFolded(false);
  }, [verdicts, error]);
  const restart = (): void => {
    check([], assigned, "ask");
    setIsFolded(false);
    setHasFolded(false);
  };
  const names = [...new Set(handIns.map(top))];

  const handedIn = names.length === 1 ? names[0] : `${names.length} files and folders`;
  const inputs = [handedIn, assigned.roster?.path, assigned.plan?.path, assigned.model?.path].filter(Boolean);

  return (
    <DropZone class="check stack" onDrop={take}>
      <div class="stack unprinted">
        {names.length > 0 && (
          <div class="bar">
            <p class="hint">{inputs.join(", ")}</p>
            <div class="row actions">
              <Button kind="quiet" onClick={() => setIsFolded(!isFolded)}>
                {isFolded ? "Change the inputs" : "Hide the inputs"}
              </Button>
              <PickButton
                kind="quiet"
                takes="files"
                name="late"
                onPick={(late) => check(joined(handIns, late), assigned, "ask")}
              >
                Add a late hand-in
              </PickButton>
              <Button kind="quiet" onClick={restart}>
                Start again
              </Button>
            </div>
          </div>
        )}
        <div class="stack" hidden={isFolded}>
          <div class="drop">
            <h2>{names.length === 0 ? "Drop what was handed in" : "Drop more"}</h2>
            <p class="hint">
              A course site's download, a folder, or one hand-in, with your roster and plan if you like. Each
              is simulated again, and every file compared. Nothing leaves this computer.
            </p>
            <div class="row">
              <PickButton
                kind={names.length === 0 ? "primary" : undefined}
                takes="files"
                name="hand-ins"
                onPick={take}
              >
                Choose files
              </PickButton>
              <PickButton takes="folder" name="folder" onPick={take}>
                Choose a folder
              </PickButton>
            </div>
          </div>
          <Assignment assigned={assigned} onChange={(assigned) => check(handIns, assigned, "ask")} />
        </div>
        <Failure error={error} />
        {repeated(handIns).map((name) => (
          <Notice key={name} kind="note">
            <span class="message">
              <b>{name}</b> came more than once, and each is checked. Is the last a fresh download?
            </span>
            <Button onClick={() => check(withLast(handIns, name), assigned, "ask")}>
              Keep only the last
            </Button>
          </Notice>
        ))}
        {job.progress && <ProgressBar progress={job.progress} onStop={job.stop} />}
        {job.wasStopped && (
          <Notice kind="note">
            <span class="message">Stopped before all were checked.</span>
            <Button onClick={() => check(handIns, assigned, "ask")}>Check again</Button>
          </Notice>
        )}
        {survey && (
          <Notice kind="warning">
            <span class="message">
              Checking {survey.handIns} takes roughly {duration(survey.seconds)}.
            </span>
            <Button onClick={() => check(handIns, assigned, "all")}>Check all</Button>
            {survey.longOnes && (
              <Button onClick={() => check(handIns, assigned, "short")}>Leave out {survey.longOnes}</Button>
            )}
          </Notice>
        )}
      </div>
      <div role="status">{verdicts && <h2 class="verdict-summary">{verdicts.summary}</h2>}</div>
      {verdicts && <Gradebook verdicts={verdicts} />}
      {verdicts && assigned.roster && (
        <Fill roster={assigned.roster} assigned={assigned} rows={verdicts.passingRows} />
      )}
    </DropZone>
  );
}
