// One roll of each text, die by die.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Question, Roll } from "../../generated/core";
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

export function Rolls({ rolls = [], error }: Rolled): JSX.Element {
  return (
    <div class="rolls" role="status">
      <Failure error={error} />
      {rolls.map(({ name, dice, label, result }, place) => (
        <div key={place} class="roll">
          {rolls.length > 1 && <code>{name}</code>}
          <ul>
            {dice.map(({ die, face, note, isDropped }, place) => (
              <li key={place} class={isDropped ? "dropped" : undefined}>
                <b>{face}</b> <small>{note || die}</small>
              </li>
            ))}
          </ul>
          <p>
            {label} <strong>{result}</strong>
          </p>
        </div>
      ))}
    </div>
  );
}
