// The boxes of the texts that are asked about, each with its faults.

import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark, Question, Reply } from "../../generated/core";
import { quick } from "../core/core";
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
  /** Whether each text that isn't empty has the colour of its place among those. */
  areColoured: boolean;
  onChange: (change: Partial<Question>) => void;
  onFocus: (place: number) => void;
}

export function Texts({ question, asked, reply, areColoured, onChange, onFocus }: Props): JSX.Element {
  const { texts, parameters } = question;
  const box = (text: string, place: number): JSX.Element => {
    const marks = !reply || asked?.texts[place] === text ? (reply?.marks[place] ?? NO_MARKS) : undefined;
    const series = texts.slice(0, place).filter((text) => text.trim()).length;
    const paste = (pasted: string[], replaces: boolean, explodes: boolean): void =>
      onChange({
        // As in AnyDice.
        explodeDepth: explodes ? "2" : question.explodeDepth,
        texts: texts.flatMap((old, at) => (at !== place ? [old] : replaces ? pasted : [old, ...pasted])),
      });
    const write = (text: string): void =>
      onChange({ texts: texts.map((old, at) => (at === place ? text : old)) });
    return (
      <div key={place}>
        <div
          class={areColoured && text.trim() ? `text series-${series}` : "text"}
          onFocusIn={() => onFocus(place)}
        >
          <Box place={place} text={text} marks={marks} onChange={write} onPaste={paste} />
          {texts.length > 1 && (
            <RemoveButton
              what={`text ${place + 1}`}
              onClick={() => onChange({ texts: texts.filter((_, at) => at !== place) })}
            />
          )}
        </div>
        {marks?.map((mark) => {
          const name = mark.unknownName;
          return (
            <MarkNotice key={mark.from} mark={mark} text={text} onFix={write}>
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
  return <div class="texts">{texts.map(box)}</div>;
}

interface BoxProps {
  place: number;
  text: string;
  marks?: Mark[];
  onChange: (text: string) => void;
  /** Takes the texts of AnyDice's lines, whether they take the place of this one, and whether any explodes. */
  onPaste: (texts: string[], replaces: boolean, explodes: boolean) => void;
}

function Box({ place, onPaste, ...props }: BoxProps): JSX.Element {
  const view = useRef<EditorView | null>(null);
  // Only a box that was just added takes the focus.
  useLayoutEffect(() => {
    if (place > 0 && !props.text) view.current?.focus();
  }, []);
  const latest = useRef(onPaste);
  latest.current = onPaste;
  const paste = ({ clipboardData }: ClipboardEvent, editor: EditorView): boolean => {
    const pasted = clipboardData?.getData("text/plain") ?? "";
    if (!/^\s*output\b/m.test(pasted)) return false;
    const { doc, selection } = editor.state;
    const replaces = selection.main.to - selection.main.from === doc.length;
    quick.call("fromAnyDice", pasted).then((texts) => {
      if (texts) latest.current(texts, replaces, /\[\s*explode\b/.test(pasted));
      else editor.dispatch(editor.state.replaceSelection(pasted));
    });
    return true;
  };
  const extensions = [
    EditorView.domEventHandlers({ paste }),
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
