// Ask: a question in the dice language, answered as it is typed.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Answer, Question, View } from "../../generated/core";
import { complaint, quick } from "../core/core";
import { useLatest } from "../core/use-latest";
import { type PlanFile, questionLink } from "../links";
import { CopyLink } from "../shared/copy-link";
import { Button } from "../shared/fields";
import { save } from "../shared/files";
import { Failure } from "../shared/notice";
import { AnswerView } from "./answer";
import { useChartWidth } from "./chart";
import { Parameters } from "./parameters";
import { Recipes } from "./recipes";
import { Rolls, useRolls } from "./rolls";
import { Texts } from "./texts";

export const FIRST_QUESTION: Question = { texts: ["4d6kh3"], parameters: [], explodeDepth: "", wheel: "" };

interface Props {
  question: Question;
  onChange: (change: Partial<Question>) => void;
  onPlan: (plan: PlanFile) => void;
  onHelp: (chapter: string) => void;
}

export function Ask({ question, onChange, onPlan, onHelp }: Props): JSX.Element {
  const [view, setView] = useState<View>("exactly");
  const [showsRecipes, setShowsRecipes] = useState(false);
  const [chartSpace, width] = useChartWidth();
  const isEmpty = question.texts.every((text) => !text.trim());

  const input = useMemo(() => ({ question, view, width }), [question, view, width]);
  const { done, error, isBusy, core } = useLatest(
    isEmpty ? undefined : input,
    (core, { question, view, width }) => core.call("ask", question, view, width),
  );
  const reply = isEmpty ? undefined : done?.value;
  const lastGood = useRef<Answer | undefined>(undefined);
  lastGood.current = reply?.answer ?? lastGood.current;
  const isAnswered = reply?.answer !== undefined && !error;
  const rolls = useRolls(question);

  const [actionError, setActionError] = useState<{ question: Question; message?: string }>();
  const attempt = (action: () => Promise<void>) => (): void => {
    action().catch((error: unknown) => setActionError({ question, message: complaint(error) }));
  };
  const saveTable = attempt(async () => save("odds.csv", await core.call("answerCsv", question)));
  const saveChart = attempt(async () => save("odds.svg", await core.call("answerSvg", question, view)));
  const makePlan = attempt(async () =>
    onPlan({ name: "question", text: await quick.call("planOf", question) }),
  );

  return (
    <div class="ask">
      <div class="question unprinted">
        <Texts question={question} asked={done?.input.question} reply={reply} onChange={onChange} />
        <Parameters question={question} reply={reply} onChange={onChange} />
        <Failure
          error={
            error ?? reply?.fault ?? (actionError?.question === question ? actionError.message : undefined)
          }
        />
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
        answer={lastGood.current}
        state={isBusy && isAnswered ? "busy" : isAnswered ? "fresh" : "stale"}
        view={view}
        onView={setView}
        chartSpace={chartSpace}
      >
        <Button kind="quiet" disabled={!isAnswered} onClick={saveTable}>
          Download CSV
        </Button>
        <Button kind="quiet" disabled={!isAnswered || !reply.answer?.picture} onClick={saveChart}>
          Download SVG
        </Button>
        <CopyLink hash={() => questionLink(question)} />
        <Button kind="quiet" disabled={!isAnswered} onClick={makePlan}>
          Make a plan
        </Button>
      </AnswerView>
      {showsRecipes && (
        <Recipes
          onPick={(text) => onChange({ ...FIRST_QUESTION, texts: [text] })}
          onClose={() => setShowsRecipes(false)}
        />
      )}
    </div>
  );
}
