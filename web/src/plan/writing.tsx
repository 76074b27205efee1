// The plan's editor, its seed and its author, and its faults.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Checked, Mark, Source } from "../../generated/core";
import { quick } from "../core/core";
import { Editor } from "../shared/editor";
import { Button, TextField } from "../shared/fields";
import { luck } from "../shared/luck";
import { MarkNotice } from "../shared/marks";
import { valueIn, withValue } from "./top-keys";

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/\w+/);
  if (!word && !context.explicit && !context.matchBefore(/\[\[/)) return null;
  const found = await quick.call("completions", context.state.doc.sliceString(0, context.pos));
  const isHeader = context.state.doc.lineAt(context.pos).text.trimStart().startsWith("[");
  const options = found.map((option) => (isHeader ? { ...option, apply: writeHeader } : option));
  return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
}

/** With both pairs of brackets, however many were typed. */
function writeHeader(view: EditorView, { label }: { label: string }, at: number): void {
  const { from, text } = view.state.doc.lineAt(at);
  const [to, insert] = [from + (text.match(/^\s*\[*\s*\w*\]*/)?.[0].length ?? 0), `[[${label}]]`];
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
}

const EXTENSIONS: Extension = [
  lineNumbers(),
  StreamLanguage.define(toml),
  autocompletion({ override: [complete], icons: false }),
  // It runs the plan, and breaks no line.
  keymap.of([{ key: "Ctrl-Enter", run: () => true }]),
];

interface Props {
  source: Source;
  /** Of an earlier text too, until the present one has been checked. */
  checked?: Checked;
  isUpToDate: boolean;
  onChange: (change: Partial<Source>) => void;
}

export function Writing({ source: { text }, checked, isUpToDate, onChange }: Props): JSX.Element {
  const view = useRef<EditorView | null>(null);
  const marks = isUpToDate ? checked?.marks : undefined;
  const write = (text: string): void => onChange({ text });
  const goTo = ({ from, to }: Mark): void => {
    view.current?.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.current?.focus();
  };
  return (
    <>
      <div class="fields">
        <TopKey name="seed" label="Seed" hint={checked?.drawnSeed} text={text} onChange={write} />
        <TopKey name="author" label="Author" hint="Your name" text={text} onChange={write} />
      </div>
      {checked?.drawnSeed && (
        <p class="hint">
          The plan has no seed, so <code>{checked.drawnSeed}</code> was drawn.{" "}
          <Button kind="quiet" onClick={() => onChange({ luck: luck() })}>
            Draw another
          </Button>
        </p>
      )}
      <div class="source">
        <Editor
          label="Plan"
          text={text}
          marks={marks}
          extensions={EXTENSIONS}
          viewRef={view}
          onChange={write}
        />
      </div>
      <div class="faults stack">
        {marks?.map((mark, place) => (
          <MarkNotice key={place} mark={mark} text={text} onFix={write}>
            <Button kind="quiet" onClick={() => goTo(mark)}>
              Line {text.slice(0, mark.from).split("\n").length}
            </Button>
          </MarkNotice>
        ))}
      </div>
    </>
  );
}

interface KeyProps {
  name: "seed" | "author";
  label: string;
  hint?: string;
  text: string;
  onChange: (text: string) => void;
}

function TopKey({ name, label, hint, text, onChange }: KeyProps): JSX.Element {
  // A space at either end stays in the field while one types, and out of the plan.
  const [typed, setTyped] = useState("");
  const value = valueIn(text, name);
  const write = (typed: string): void => {
    setTyped(typed);
    onChange(withValue(text, name, typed.trim()));
  };
  return (
    <TextField
      label={label}
      hint={value === undefined ? "As the plan's lines say" : hint}
      value={typed.trim() === value ? typed : (value ?? "")}
      disabled={value === undefined}
      onChange={write}
    />
  );
}
