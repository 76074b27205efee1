// Ask: a question in the dice language, answered as it is typed.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Answer, Question, Saved } from "../../generated/core";
import type { Place } from "../address";
import { complaint, quick } from "../core/core";
import { useLatest } from "../core/use-latest";
import { questionLink } from "../links";
import { useChartWidth } from "../shared/chart";
import { Button } from "../shared/fields";
import { Download } from "../shared/files";
import { CopyLink, OpenLink } from "../shared/link";
import { Failure } from "../shared/notice";
import { AnswerView } from "./answer";
import { Parameters } from "./parameters";
import { Recipes } from "./recipes";
import { Rolls, useRolls } from "./rolls";
import { Texts } from "./texts";

interface Props {
  place: Place;
  onHelp: (chapter: string) => void;
}

export function Ask({ place: { question: asked, edit: onChange, go }, onHelp }: Props): JSX.Element {
  const { texts, parameters, explodeDepth, wheel, view } = asked;
  const question = useMemo(
    () => ({ texts, parameters, explodeDepth, wheel }),
    [texts, parameters, explodeDepth, wheel],
  );
  const box = useRef(0);
  const [showsRecipes, setShowsRecipes] = useState(false);
  const [result, setResult] = useState(0);
  const [chartSpace, width] = useChartWidth();
  const isEmpty = question.texts.every((text) => !text.trim());

  const input = useMemo(() => ({ question, view, result, width }), [question, view, result, width]);
  const { done, error, isBusy, core } = useLatest(
    isEmpty ? undefined : input,
    (core, { question, view, result, width }) => core.call("ask", question, view, result, width),
  );
  const reply = isEmpty ? undefined : done?.value;
  const lastGood = useRef<Answer | undefined>(undefined);
  lastGood.current = reply?.answer ?? lastGood.current;
  const isAnswered = reply?.answer !== undefined && !error;
  const rolls = useRolls(question);

  const [planError, setPlanError] = useState<string>();
  useEffect(() => setPlanError(undefined), [question]);
  const makePlan = (): void =>
    void quick.call("planOf", question).then(
      (text) => go({ tab: "plan", plan: { name: "question", text } }),
      (error: unknown) => setPlanError(complaint(error)),
    );
  const pick = (text: string): void => {
    const place = Math.min(box.current, texts.length - 1);
    const filled = texts.map((old, at) => (at === place ? text : old));
    go({ tab: "ask", question: { ...asked, texts: filled, parameters: texts.length > 1 ? parameters : [] } });
  };
  const answer = lastGood.current;
  const isOfCurve = answer?.hasCurve === true && (view === "usual" || !answer.hasViews);
  const runs = answer?.bars[0]?.length;
  useAnswerInView(done?.input.question === question && isAnswered ? question : undefined);

  return (
    <div class="ask">
      <div class="question unprinted">
        <p class="lead">Exact odds of any dice, cards or wheel, as you type.</p>
        <Texts
          question={question}
          asked={done?.input.question}
          reply={reply}
          areColoured={answer?.isColoured === true && runs === texts.filter((text) => text.trim()).length}
          onChange={onChange}
          onFocus={(place) => (box.current = place)}
        />
        <Parameters question={question} reply={reply} onChange={onChange} />
        <Failure error={error ?? (done?.input.question === question ? reply?.fault : undefined)} />
        <div class="row">
          <Button kind="primary" disabled={isEmpty || reply?.answer === undefined} onClick={rolls.roll}>
            Roll
          </Button>
          <Button onClick={() => onChange({ texts: [...question.texts, ""] })}>Compare</Button>
          <Button onClick={() => setShowsRecipes(true)}>Recipes</Button>
          <Button kind="quiet" onClick={() => onHelp("notation")}>
            Notation
          </Button>
          <span class={isBusy ? "hint working" : "hint"} role="status">
            {isBusy && <span aria-hidden="true">Working it out…</span>}
            {isEmpty && "Type some dice, such as 2d6, or pick a recipe."}
          </span>
        </div>
        <Rolls {...rolls} />
      </div>
      <p class="printed">{question.texts.join("\n")}</p>
      <AnswerView
        answer={answer}
        state={isBusy && isAnswered ? "busy" : isAnswered ? "fresh" : "stale"}
        view={view}
        onView={(view) => onChange({ view })}
        result={result}
        onResult={setResult}
        chartSpace={chartSpace}
      >
        <Download
          kind="quiet"
          disabled={!isAnswered}
          of={asked}
          make={async () => named("odds.csv", await core.call("answerCsv", question, isOfCurve))}
        >
          Download CSV
        </Download>
        <Download
          kind="quiet"
          disabled={!isAnswered}
          of={asked}
          make={async () => named("odds.svg", await core.call("answerSvg", question, view, result))}
        >
          Download SVG
        </Download>
        <CopyLink hash={() => questionLink(asked)} />
        <OpenLink />
        <Button kind="quiet" disabled={!isAnswered} onClick={makePlan}>
          Make a plan
        </Button>
        <Failure error={planError} />
      </AnswerView>
      {showsRecipes && <Recipes onPick={pick} onClose={() => setShowsRecipes(false)} />}
    </div>
  );
}

function named(name: string, { text, note }: Saved): { name: string; contents: string; note?: string } {
  return { name, contents: text, note };
}

/** On a phone, a long question pushes it off the screen. Nothing moves while one types or slides. */
function useAnswerInView(answered?: Question): void {
  useEffect(() => {
    if (answered && !document.activeElement?.matches("input, .cm-content"))
      document.querySelector(".answer .summary")?.scrollIntoView({ block: "nearest" });
  }, [answered]);
}
