// What records come to: the verdict, their chart, and then the detail.

import type { JSX } from "preact";
import type { Report as Judgement } from "../../generated/core";
import { Chart } from "../shared/chart";
import { Download } from "../shared/files";
import { Message, Notice } from "../shared/notice";
import { Report } from "../shared/report";
import { DataTable } from "../shared/table";

interface Props {
  report: Judgement;
  /** How the records were read. */
  notes: string[];
  isBusy: boolean;
}

export function Verdict({ report, notes, isBusy }: Props): JSX.Element {
  const { headline, looksFair, reasons, picture, columns, html, csv } = report;
  const note = columns && "It has all columns together, and leaves out the verdict on each.";
  return (
    <div class={isBusy ? "stack busy" : "stack"}>
      <div role="status">
        <h2 class={`verdict-summary ${looksFair === undefined ? "" : looksFair ? "good" : "error"}`}>
          {headline}
        </h2>
        <p>{reasons.join(" ")}</p>
      </div>
      {picture && <Chart picture={picture} />}
      {columns && <DataTable table={columns} />}
      {notes.map((note, place) => (
        <Notice key={place} kind="note">
          <Message text={note} />
        </Notice>
      ))}
      <details>
        <summary>{columns ? "All together, in detail" : "In detail"}</summary>
        <Report html={html} />
      </details>
      <div class="row actions unprinted">
        <Download kind="quiet" of={report} make={async () => ({ name: "judged.html", contents: html, note })}>
          Download the report
        </Download>
        <Download
          kind="quiet"
          of={report}
          make={async () => ({ name: "statistics.csv", contents: csv, note })}
        >
          Download CSV
        </Download>
      </div>
    </div>
  );
}
