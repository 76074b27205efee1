// Gives the roster back with points for those who pass, for the course's site to import.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useLatest } from "../core/use-latest";
import { Select, TextField } from "../shared/fields";
import { bytesOf, Download, type Picked } from "../shared/files";
import { Failure } from "../shared/notice";
import { type Assigned, rosterFile } from "./assignment";

interface Props {
  roster: Picked;
  assigned: Assigned;
  /** Those of the roster whose students pass. */
  rows: number[];
}

export function Fill({ roster, assigned, rows }: Props): JSX.Element | null {
  const [column, setColumn] = useState("");
  const [points, setPoints] = useState("");
  const headings = useLatest(roster, async (core, roster) =>
    core.call("rosterHeadings", await bytesOf(roster)),
  );
  const input = useMemo(
    () => (column && points.trim() ? { roster, assigned, column, points, rows } : undefined),
    [roster, assigned, column, points, rows],
  );
  const { done, error } = useLatest(input, async (core, { roster, assigned, ...rest }) =>
    core.call("fillRoster", { roster: await rosterFile(roster, assigned), ...rest }),
  );
  if (!headings.done) return null;
  return (
    <div class="stack unprinted">
      <h3>Back to your course's site</h3>
      <p class="hint">
        The roster as it is, with points for each student who passes. The other cells stay as they are.
      </p>
      <div class="fields">
        <Select
          label="Points go in"
          options={[["", "Choose a column"], ...headings.done.value]}
          value={column}
          onChange={setColumn}
        />
        <TextField label="Points for a pass" value={points} onChange={setPoints} />
      </div>
      <Failure error={input && error} />
      {input && done?.input === input && (
        <div class="row">
          <Download make={async () => ({ name: `filled-${roster.file.name}`, contents: done.value })}>
            Download the filled roster
          </Download>
        </div>
      )}
    </div>
  );
}
