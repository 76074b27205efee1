// The answer to a question: its figures, its chart and its table.

import type { ComponentChildren, JSX, RefObject } from "preact";
import type { Answer, View } from "../../generated/core";
import { Chart } from "../shared/chart";
import { Switch } from "../shared/fields";
import { Message } from "../shared/notice";
import { DataTable } from "../shared/table";

const SUMS: [View, string][] = [
  ["at-least", "At least"],
  ["at-most", "At most"],
];

interface Props {
  answer?: Answer;
  /** A stale answer is to an earlier question, as the present one has a fault. */
  state: "fresh" | "busy" | "stale";
  view: View;
  onView: (view: View) => void;
  /** Which of several results is shown. */
  result: number;
  onResult: (result: number) => void;
  chartSpace: RefObject<HTMLDivElement | null>;
  /** What can be done with the answer. */
  children: ComponentChildren;
}

export function AnswerView(props: Props): JSX.Element {
  const { answer, state, view, onView, result, onResult, chartSpace, children } = props;
  // A curve and its table say the same in less room.
  const headlines = answer?.hasCurve && answer.headlines.length > 3 ? [] : (answer?.headlines ?? []);
  const views: [View, string][] = answer?.hasCurve
    ? [["usual", "Curve"], ["exactly", "Exactly"], ...SUMS]
    : [["usual", "Exactly"], ...SUMS];
  return (
    <div class={`answer ${state}`}>
      <div class="summary">
        <div
          class={headlines.length > 1 ? "headlines several" : "headlines"}
          role="status"
          aria-label="Answer"
        >
          {headlines.map(({ name, label, figure, detail }, place) => (
            <p key={place} class={answer?.isColoured ? `series-${place}` : undefined}>
              {name && <code>{name} </code>}
              <span>{label} </span>
              <strong class={figure.length > 9 ? "long" : undefined}>{figure} </strong>
              <span>{detail}</span>
            </p>
          ))}
        </div>
        <div class="words">
          {answer?.paragraphs.map((paragraph, place) => (
            <p key={place}>
              <Message text={paragraph} isSentence />
            </p>
          ))}
        </div>
      </div>
      <div class="figures">
        <div ref={chartSpace}>
          {answer && answer.results.length > 0 && (
            <Switch
              label="Result to show"
              options={answer.results.map((name, place): [string, string] => [`${place}`, name])}
              value={`${result < answer.results.length ? result : 0}`}
              onChange={(place) => onResult(Number(place))}
            />
          )}
          {answer?.hasViews && (
            <Switch
              label="Chances to show"
              options={views}
              value={views.some(([own]) => own === view) ? view : "usual"}
              onChange={onView}
            />
          )}
          {answer?.picture && <Chart picture={answer.picture} />}
        </div>
        {answer?.table && <DataTable table={answer.table} bars={answer.bars} />}
      </div>
      {answer && <div class="row actions unprinted">{children}</div>}
    </div>
  );
}
