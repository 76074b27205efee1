// The boxes of the texts that are asked about, each with its faults.

import { type EditorView, keymap, placeholder } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark, Question, Reply } from "../../generated/core";
import { diceColours } from "../shared/dice-colours";
import { Editor } from "../shared/editor";
import { Button, RemoveButton } from "../shared/fields";
import { MarkNotice } from "../shared/marks";

const NO_MARKS: Mark[] = [];

interface Props {
  question: Question;
  /** The question that `reply` is to, which may be a few keys older. */
  asked?: Question;
  reply?: Reply;
  onChange: (change: Partial<Question>) => void;
}

export function Texts({ question, asked, reply, onChange }: Props): JSX.Element {
  const { texts, parameters } = question;
  const box = (text: string, place: number): JSX.Element => {
    const [marks, marked] = [reply?.marks[place] ?? NO_MARKS, asked?.texts[place] ?? ""];
    const write = (text: string): void =>
      onChange({ texts: texts.map((old, at) => (at === place ? text : old)) });
    return (
      <div key={place}>
        <div class="text">
          <Box
            place={place}
            text={text}
            marks={!reply || marked === text ? marks : undefined}
            onChange={write}
          />
          {texts.length > 1 && (
            <RemoveButton
              what={`text ${place + 1}`}
              onClick={() => onChange({ texts: texts.filter((_, at) => at !== place) })}
            />
          )}
        </div>
        {marks.map((mark) => {
          const name = mark.unknownName;
          return (
            <MarkNotice key={mark.from} mark={mark} text={marked} onFix={write}>
              {name && !parameters.some((parameter) => parameter.name === name) && (
                <Button onClick={() => onChange({ parameters: [...parameters, { name, values: "1" }] })}>
                  Make <code>{name}</code> a parameter
                </Button>
              )}
            </MarkNotice>
          );
        })}
      </div>
    );
  };
  return <>{texts.map(box)}</>;
}

interface BoxProps {
  place: number;
  text: string;
  marks?: Mark[];
  onChange: (text: string) => void;
}

function Box({ place, ...props }: BoxProps): JSX.Element {
  const view = useRef<EditorView | null>(null);
  // Only a box that was just added takes the focus.
  useLayoutEffect(() => {
    if (place > 0 && !props.text) view.current?.focus();
  }, []);
  const extensions = [
    diceColours,
    placeholder(place === 0 ? "Dice, such as 2d6" : "Dice to compare"),
    // The answer needs no Enter. Shift and Enter still breaks a line.
    keymap.of([{ key: "Enter", run: () => true }]),
  ];
  return (
    <Editor
      label={place === 0 ? "Dice" : `Dice to compare, text ${place + 1}`}
      extensions={extensions}
      viewRef={view}
      {...props}
    />
  );
}
