// Any roll or play of a plan, and the options in any situation of a game.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { RunFacts, Source, Table } from "../../generated/core";
import { type Latest, useLatest } from "../core/use-latest";
import { Select, TextField } from "../shared/fields";
import { Failure } from "../shared/notice";
import { DataTable } from "../shared/table";

export function LookUp(props: { source: Source; runs: RunFacts[]; isShown: boolean }): JSX.Element | null {
  // Out of sight it keeps what was typed, and works nothing out.
  const shown = useRef(props);
  if (props.isShown) shown.current = props;
  const { source, runs } = shown.current;
  const [name, setName] = useState("");
  const run = runs.find((run) => run.name === name) ?? runs[0];
  if (!run) return null;
  return (
    <div class="stack">
      {runs.length > 1 && (
        <Select label="Run" options={runs.map(({ name }) => name)} value={run.name} onChange={setName} />
      )}
      {run.situation.length > 0 && <Advice key={`advice ${run.name}`} source={source} run={run} />}
      <Trace key={run.name} source={source} run={run} />
    </div>
  );
}

interface Props {
  source: Source;
  run: RunFacts;
}

function Trace({ source, run }: Props): JSX.Element {
  const [typed, setTyped] = useState({ size: "", seed: "", replicate: "1", from: "1", count: "10" });
  const among = (values: string[], value: string): string =>
    values.includes(value) ? value : (values[0] ?? "");
  const [size, seed] = [among(run.sizes, typed.size), among(run.seeds, typed.seed)];
  const input = useMemo(
    () => ({ source, place: { ...typed, run: run.name, size, seed } }),
    [source, typed, run.name, size, seed],
  );
  const found = useLatest(input, (core, { source, place }) => core.call("trace", source, place));
  const field = (key: keyof typeof typed) => (value: string) => setTyped({ ...typed, [key]: value });
  return (
    <section class="stack">
      <h2>The very {run.plays}</h2>
      <div class="fields">
        {run.sizes.length > 1 && (
          <Select label="Size" options={run.sizes} value={size} onChange={field("size")} />
        )}
        {run.seeds.length > 1 && (
          <Select label="Of the seed" options={run.seeds} value={seed} onChange={field("seed")} />
        )}
        {run.hasReplicates && (
          <TextField label="Replicate" value={typed.replicate} onChange={field("replicate")} />
        )}
        <TextField label="From" value={typed.from} onChange={field("from")} />
        <TextField label="How many" value={typed.count} onChange={field("count")} />
      </div>
      <Found {...found} />
    </section>
  );
}

function Advice({ source, run }: Props): JSX.Element {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const input = useMemo(() => ({ source, typed }), [source, typed]);
  const found = useLatest(input, (core, { source, typed }) => {
    const at = run.situation.map(({ name }) => ({ name, values: typed[name] ?? "" }));
    return core.call("advise", source, run.name, at);
  });
  return (
    <section class="stack">
      <h2>The best choice</h2>
      <div class="fields">
        {run.situation.map(({ name, values }) => (
          <TextField
            key={name}
            label={name}
            hint={values}
            value={typed[name] ?? ""}
            onChange={(value) => setTyped({ ...typed, [name]: value })}
          />
        ))}
      </div>
      <Found {...found} />
    </section>
  );
}

function Found({ done, error, isBusy }: Latest<unknown, Table>): JSX.Element {
  return (
    <>
      <Failure error={error} />
      {isBusy && <p class="hint working">Working it out…</p>}
      {done && !error && <DataTable table={done.value} />}
    </>
  );
}
