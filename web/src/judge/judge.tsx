// Judge: compares recorded rolls, spins or plays with exact theory.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Judging, Source } from "../../generated/core";
import { useLatest } from "../core/use-latest";
import { useChartWidth } from "../shared/chart";
import { Checkbox, plain, RemoveButton, TextField } from "../shared/fields";
import { bytesOf, DropZone, fileSize, PickButton, type Picked } from "../shared/files";
import { useKept } from "../shared/kept";
import { Failure } from "../shared/notice";
import { Against } from "./against";
import { Columns } from "./columns";
import { Verdict } from "./verdict";

const FIRST_RECORDS: string =
  "# Paste your own rolls in place of these.\n3 6 1 6 6 2 4 6 5 6 6 1 3 6 2\n6 4 6 6 5 1 6 6 3 2 6 4 6 6 5\n";

const FIRST: Judging = {
  against: "dice",
  dice: "d6",
  explodeDepth: "",
  wheel: "european",
  target: "",
  longest: "",
  run: "",
  ofTurns: false,
  areCounts: false,
  columns: [],
  countColumn: "",
  conditions: [],
  headerLine: "",
  delimiter: "",
};

export function Judge({ plan }: { plan?: Source }): JSX.Element {
  const [{ text }, keepText] = useKept("records", { text: FIRST_RECORDS });
  const [judging, change] = useKept("judging", FIRST);
  const [file, setFile] = useState<Picked>();
  const [chartSpace, width] = useChartWidth();
  const source = judging.against === "plan" ? plan : undefined;

  const input = useMemo(
    () => ({ records: file ?? text, judging, source, width }),
    [file, text, judging, source, width],
  );
  const isEmpty = !file && !text.trim();
  const { done, error, isBusy } = useLatest(
    isEmpty ? undefined : input,
    async (core, { records, judging, source, width }) => {
      const bytes = typeof records === "string" ? new TextEncoder().encode(records) : await bytesOf(records);
      return core.call("judge", bytes, judging, source, width);
    },
  );
  const judged = isEmpty || error ? undefined : done?.value;
  // Words that repeat are records, and no headings.
  const isTable =
    judged &&
    judged.headings.length > 0 &&
    (judging.headerLine !== "" || new Set(judged.headings).size === judged.headings.length);
  const take = ([file]: Picked[]): void => setFile(file);

  return (
    <div class="judge columns">
      <div class="stack unprinted">
        <DropZone class="stack" onDrop={take}>
          <div class="bar">
            <h2>
              <label for="records">What came up</label>
            </h2>
            <PickButton kind="quiet" name="records" onPick={take}>
              Open a file
            </PickButton>
          </div>
          {file && (
            <div class="chosen">
              <code>
                {file.path} ({fileSize(file.file.size)})
              </code>
              <RemoveButton what={file.path} onClick={() => setFile(undefined)} />
            </div>
          )}
          <textarea
            id="records"
            hidden={file !== undefined}
            rows={8}
            ref={plain}
            placeholder="Paste a list of outcomes or a table, or drop a file here."
            value={text}
            onInput={({ currentTarget }) => keepText({ text: currentTarget.value })}
          />
        </DropZone>
        <Checkbox
          label="These are counts of how often each outcome came"
          value={judging.areCounts}
          onChange={(areCounts) => change({ areCounts })}
        />
        {judged && isTable && <Columns headings={judged.headings} judging={judging} onChange={change} />}
        <details open={judging.headerLine !== "" || judging.delimiter !== "" || undefined}>
          <summary>A table whose headings aren't found</summary>
          <div class="fields">
            <TextField
              label="Headings are in line"
              value={judging.headerLine}
              onChange={(headerLine) => change({ headerLine })}
            />
            <TextField
              label="Cells are separated by"
              value={judging.delimiter}
              onChange={(delimiter) => change({ delimiter })}
            />
          </div>
        </details>
        <Against judging={judging} plan={plan} onChange={change} />
        {judged && (
          <button type="button" class="jump" onClick={() => chartSpace.current?.scrollIntoView()}>
            {judged.report?.headline ?? "These can't be judged yet"} ↓
          </button>
        )}
      </div>
      <div class="stack judged" ref={chartSpace}>
        <Failure error={error ?? (isBusy ? undefined : judged?.fault)} />
        {isEmpty && <p class="empty">Paste or drop your records, and the verdict appears here.</p>}
        {isBusy && !judged?.report && <p class="hint working">Working it out…</p>}
        {judged?.report && <Verdict report={judged.report} notes={judged.notes} isBusy={isBusy} />}
      </div>
    </div>
  );
}
