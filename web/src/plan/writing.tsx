// The plan's editor, its faults, and the ways to open and save it.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import type { Extension } from "@codemirror/state";
import { type EditorView, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Checked, Mark, Source } from "../../generated/core";
import { complaint, quick } from "../core/core";
import { planLink } from "../links";
import { CopyLink } from "../shared/copy-link";
import { Dialog } from "../shared/dialog";
import { Editor } from "../shared/editor";
import { Button } from "../shared/fields";
import { bytesOf, DropZone, PickButton, type Picked } from "../shared/files";
import { MarkNotice } from "../shared/marks";
import { Failure } from "../shared/notice";
import type { Draft } from "./draft";
import { Examples } from "./examples";

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/\w+/);
  if (!word && !context.explicit && !context.matchBefore(/\[\[/)) return null;
  const options = await quick.call("completions", context.state.doc.sliceString(0, context.pos));
  return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
}

const EXTENSIONS: Extension = [
  lineNumbers(),
  StreamLanguage.define(toml),
  autocompletion({ override: [complete], icons: false }),
];

interface Props {
  draft: Draft;
  checked?: { input: Source; value: Checked };
}

export function Writing({ draft, checked }: Props): JSX.Element {
  const { source } = draft;
  const view = useRef<EditorView | null>(null);
  const [showsExamples, setShowsExamples] = useState(false);
  const [openError, setOpenError] = useState<string>();
  const [marks, marked] = [checked?.value.marks, checked?.input.text ?? ""];
  const write = (text: string): void => draft.change({ text });

  const open = async ([picked]: Picked[]): Promise<void> => {
    if (!picked) return;
    try {
      draft.offer({ name: picked.file.name, text: await quick.call("planText", await bytesOf(picked)) });
      setOpenError(undefined);
    } catch (error) {
      setOpenError(`Can't open ${picked.file.name}: ${complaint(error)}`);
    }
  };
  const goTo = ({ from, to }: Mark): void => {
    if (marked === source.text)
      view.current?.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.current?.focus();
  };

  return (
    <>
      <div class="row">
        <label class="name">
          <input
            aria-label="The plan's name"
            value={source.name}
            spellcheck={false}
            onInput={({ currentTarget }) => draft.change({ name: currentTarget.value })}
          />
          .toml
        </label>
        <div class="row actions">
          <Button kind="quiet" onClick={() => setShowsExamples(true)}>
            Examples
          </Button>
          <PickButton kind="quiet" name="plan" onPick={open}>
            Open
          </PickButton>
          <Button kind="quiet" onClick={draft.save}>
            Save
          </Button>
          <CopyLink hash={() => planLink(source)} />
        </div>
      </div>
      <Failure error={openError} />
      <DropZone class="source" onDrop={open}>
        <Editor
          label="Plan"
          text={source.text}
          marks={marked === source.text ? marks : undefined}
          extensions={EXTENSIONS}
          viewRef={view}
          onChange={write}
        />
      </DropZone>
      <Failure error={checked?.value.fault} />
      {marks?.map((mark, place) => (
        <MarkNotice key={place} mark={mark} text={marked} onFix={write}>
          <Button kind="quiet" onClick={() => goTo(mark)}>
            Line {marked.slice(0, mark.from).split("\n").length}
          </Button>
        </MarkNotice>
      ))}
      {showsExamples && <Examples onPick={draft.offer} onClose={() => setShowsExamples(false)} />}
      {draft.offered && <Offer draft={draft} />}
    </>
  );
}

function Offer({ draft }: { draft: Draft }): JSX.Element {
  const saveAndOpen = (): void => {
    draft.save();
    draft.answerOffer(true);
  };
  return (
    <Dialog title="Replace your plan?" onClose={() => draft.answerOffer(false)}>
      <p>
        You have changes to <b>{draft.source.name}</b> that aren't saved to a file. Opening{" "}
        <b>{draft.offered?.name}</b> replaces them.
      </p>
      <div class="row">
        <Button kind="primary" onClick={saveAndOpen}>
          Save mine, then open
        </Button>
        <Button onClick={() => draft.answerOffer(true)}>Replace</Button>
        <Button onClick={() => draft.answerOffer(false)}>Keep mine</Button>
      </div>
    </Dialog>
  );
}
