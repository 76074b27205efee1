// The answer to a question: its figures, its chart and its table.

import type { ComponentChildren, JSX, RefObject } from "preact";
import type { Answer, View } from "../../generated/core";
import { Switch } from "../shared/fields";
import { DataTable } from "../shared/table";
import { Chart } from "./chart";

const VIEWS: [View, string][] = [
  ["exactly", "Exactly"],
  ["atLeast", "At least"],
  ["atMost", "At most"],
];

interface Props {
  answer?: Answer;
  /** A stale answer is to an earlier question, as the present one has a fault. */
  state: "fresh" | "busy" | "stale";
  view: View;
  onView: (view: View) => void;
  chartSpace: RefObject<HTMLDivElement | null>;
  /** What can be done with the answer. */
  children: ComponentChildren;
}

export function AnswerView({ answer, state, view, onView, chartSpace, children }: Props): JSX.Element {
  const headlines = answer?.headlines ?? [];
  return (
    <div class={`answer ${state}`}>
      <div class={headlines.length > 1 ? "headlines several" : "headlines"} role="status" aria-label="Answer">
        {headlines.map(({ name, label, figure, detail }, place) => (
          <p key={place}>
            {name && <code>{name} </code>}
            <span>{label} </span>
            <strong class={figure.length > 9 ? "long" : undefined}>{figure} </strong>
            <span>{detail}</span>
          </p>
        ))}
      </div>
      <div class="words">
        {answer?.paragraphs.map((paragraph, place) => (
          <p key={place}>{paragraph.replaceAll("`", "")}</p>
        ))}
      </div>
      <div class="figures">
        <div ref={chartSpace}>
          {answer?.hasViews && (
            <Switch label="Chances to show" options={VIEWS} value={view} onChange={onView} />
          )}
          {answer?.picture && <Chart picture={answer.picture} />}
        </div>
        {answer?.table && <DataTable table={answer.table} />}
      </div>
      {answer && <div class="row actions unprinted">{children}</div>}
    </div>
  );
}
