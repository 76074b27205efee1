// What records are judged against: dice, a wheel, or a run of the plan.

import type { JSX } from "preact";
import type { Judging, Source } from "../../generated/core";
import { useLatest } from "../core/use-latest";
import { Checkbox, Select, Switch, TextField } from "../shared/fields";

interface Props {
  judging: Judging;
  plan?: Source;
  onChange: (change: Partial<Judging>) => void;
}

const KINDS: [Judging["against"], string][] = [
  ["dice", "Dice"],
  ["wheel", "A wheel"],
  ["plan", "A run of my plan"],
];

const WHEELS: [string, string][] = [
  ["european", "European"],
  ["american", "American"],
];

export function Against(props: Props): JSX.Element {
  const { judging, onChange } = props;
  const text = (
    key: "dice" | "explodeDepth" | "target" | "longest",
    label: string,
    hint: string,
  ): JSX.Element => (
    <TextField
      label={label}
      hint={hint}
      value={judging[key]}
      onChange={(value) => onChange({ [key]: value })}
    />
  );
  const wheel = (
    <Select label="Wheel" options={WHEELS} value={judging.wheel} onChange={(wheel) => onChange({ wheel })} />
  );
  return (
    <section class="stack">
      <h2>What it should come from</h2>
      <Switch
        label="Judge against"
        options={KINDS}
        value={judging.against}
        onChange={(against) => onChange({ against })}
      />
      {judging.against === "dice" && (
        <div class="fields">
          {text("dice", "Dice that were rolled", "Such as 2d6")}
          {(judging.explodeDepth || /!|\de/i.test(judging.dice)) &&
            text("explodeDepth", "Explode depth", "No limit")}
          {/spin/i.test(judging.dice) && wheel}
        </div>
      )}
      {judging.against === "wheel" && (
        <div class="fields">
          {wheel}
          {text("target", "Doubles of the pocket", "13")}
          {text("longest", "Longest runs of", "even, odd")}
        </div>
      )}
      {judging.against === "plan" && <PlanRun {...props} />}
    </section>
  );
}

function PlanRun({ judging, plan, onChange }: Props): JSX.Element {
  const { done } = useLatest(plan, (core, plan) => core.call("checkPlan", plan, false));
  const runs = done?.value.runs ?? [];
  const run = runs.find(({ name }) => name === judging.run || !judging.run);
  const names = runs.map(({ name }) => name);
  return (
    <>
      {plan && (
        <p class="hint">
          The plan is <b>{plan.name}</b>, as the Plan tab has it.
        </p>
      )}
      {names.length > 0 && (
        <Select
          label="Run"
          options={run ? names : [judging.run, ...names]}
          value={run?.name ?? judging.run}
          onChange={(run) => onChange({ run })}
        />
      )}
      {run?.isGame && (
        <Checkbox
          label="The records are numbers of turns"
          value={judging.ofTurns}
          onChange={(ofTurns) => onChange({ ofTurns })}
        />
      )}
    </>
  );
}
