// A row for each student, which opens to all that was found in their hand-ins.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HandInFindings, Standing, StudentRow, Verdicts } from "../../generated/core";
import { Download } from "../shared/files";
import { Message, Notice } from "../shared/notice";

/** Those that need attention come first. */
const ORDER: Standing[] = ["bad", "open", "absent", "good"];

export function Gradebook({ verdicts: { rows, warnings, csv } }: { verdicts: Verdicts }): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const ordered = ORDER.flatMap((standing) => rows.filter((row) => row.standing === standing));
  const standings = new Map(ordered.map(({ verdict, standing }) => [verdict, standing]));
  const having = (verdict?: string): StudentRow[] =>
    ordered.filter((row) => !verdict || row.verdict === verdict);
  return (
    <>
      {warnings.map((warning, place) => (
        <Notice key={place} kind="warning">
          <Message text={warning} />
        </Notice>
      ))}
      <div class="bar">
        <div class="row counts">
          {[...standings].map(([verdict, standing]) => (
            <button
              key={verdict}
              type="button"
              class={`verdict ${standing}`}
              aria-pressed={verdict === chosen}
              onClick={() => setChosen(verdict === chosen ? undefined : verdict)}
            >
              {having(verdict).length} {verdict}
            </button>
          ))}
        </div>
        <div class="row unprinted">
          <Download kind="primary" make={async () => ({ name: "gradebook.csv", contents: csv })}>
            Download the gradebook
          </Download>
        </div>
      </div>
      <div class="gradebook">
        {having(chosen).map((row) => (
          <Row key={rows.indexOf(row)} row={row} />
        ))}
      </div>
    </>
  );
}

function Row({
  row: { name, seed, verdict, standing, reason, answers, handIns },
}: {
  row: StudentRow;
}): JSX.Element {
  return (
    <details>
      <summary>
        <b>{seed ? `${name} (${seed})` : name}</b> <span class={`verdict ${standing}`}>{verdict}</span>{" "}
        <span class="hint">{reason || (answers && `The answers are ${answers}.`)}</span>
      </summary>
      {handIns.length === 0 && <p>{reason}</p>}
      {handIns.map((handIn, place) => (
        <HandIn key={place} handIn={handIn} />
      ))}
    </details>
  );
}

function HandIn({ handIn: { facts, reasons } }: { handIn: HandInFindings }): JSX.Element {
  return (
    <div class="hand-in">
      <dl>
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <ul>
        {reasons.map(([summary, rows], place) => (
          <li key={place}>
            {summary}
            {rows.length > 0 && <pre>{rows.join("\n")}</pre>}
          </li>
        ))}
      </ul>
    </div>
  );
}
