// One roll of each text, die by die.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Group, Question, Roll } from "../../generated/core";
import { useLatest } from "../core/use-latest";
import { luck } from "../shared/luck";
import { Failure } from "../shared/notice";

interface Rolled {
  rolls?: Roll[];
  error?: string;
}

/** The rolls go when the question changes. */
export function useRolls(question: Question): Rolled & { roll: () => void } {
  const [request, setRequest] = useState<{ question: Question }>();
  const wanted = request?.question === question ? request : undefined;
  const { done, error } = useLatest(wanted, (core, { question }) => core.call("roll", question, luck()));
  const rolls = done?.input.question === question ? done.value : undefined;
  return { rolls, error, roll: () => setRequest({ question }) };
}

/** More dice are folded away. */
const MOST_SHOWN = 40;

export function Rolls({ rolls = [], error }: Rolled): JSX.Element {
  return (
    <div class="rolls" role="status">
      <Failure error={error} />
      {rolls.map(({ name, groups, results }, place) => {
        const count = groups.reduce((count, { dice }) => count + dice.length, 0);
        const shown = groups.map((group, place) => <Dice key={place} group={group} />);
        return (
          <div key={place} class="roll">
            {rolls.length > 1 && <code>{name}</code>}
            {results.map(({ label, result }) => (
              <p key={label}>
                {label} <strong>{result}</strong>
              </p>
            ))}
            {count <= MOST_SHOWN ? (
              shown
            ) : (
              <details>
                <summary>{count.toLocaleString("en")} dice</summary>
                {shown}
              </details>
            )}
          </div>
        );
      })}
    </div>
  );
}

function Dice({ group: { dice, total } }: { group: Group }): JSX.Element {
  return (
    <ul>
      {dice.map(({ die, face, note, isDropped }, place) => (
        <li key={place} class={isDropped ? "dropped" : undefined}>
          <b>{face}</b> <small>{note || die}</small>
        </li>
      ))}
      {total && <li class="total">= {total}</li>}
    </ul>
  );
}
