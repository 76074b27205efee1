// What Plan opens on: the plans in this browser, and those to start from.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Example } from "../../generated/core";
import { complaint, quick } from "../core/core";
import { useLatest } from "../core/use-latest";
import type { PlanFile } from "../links";
import { Button, RemoveButton } from "../shared/fields";
import { bytesOf, DropZone, PickButton, type Picked } from "../shared/files";
import { OpenLink } from "../shared/link";
import { Failure, Message, Notice } from "../shared/notice";
import { add, type Document, deleted, discard, keep } from "./documents";

const ASSIGNMENTS = 3;
const BLANK: Example = {
  name: "plan",
  title: "A blank plan",
  about: "One run, for dice of your own.",
  text: '[[dice_collection]]\ndice = "2d6"\nrolls = 10_000\n',
};

/** Gives what opens a file as a new plan, and why the last one couldn't be. */
export function useOpening(onOpen: (id: string) => void): [(files: Picked[]) => void, string | undefined] {
  const [error, setError] = useState<string>();
  const open = async (files: Picked[]): Promise<void> => {
    setError(undefined);
    for (const picked of files) {
      try {
        onOpen(add({ name: picked.file.name, text: await quick.call("planText", await bytesOf(picked)) }));
      } catch (error) {
        return setError(`Can't open ${picked.file.name}: ${complaint(error)}`);
      }
    }
  };
  return [open, error];
}

interface Props {
  documents: Document[];
  onOpen: (id: string) => void;
}

export function Choice({ documents, onOpen }: Props): JSX.Element {
  const { done, error } = useLatest("all", (core) => core.call("examples"));
  const [open, openError] = useOpening(onOpen);
  const start = (plan: PlanFile): void => onOpen(add(plan));
  const examples = done?.value ?? [];
  return (
    <DropZone class="choice stack" onDrop={open}>
      <div class="bar">
        <p class="lead">
          A plan says what to simulate. Run it, and hand in a report that anybody can make again.
        </p>
        <div class="row actions">
          <PickButton kind="quiet" name="plan" onPick={open}>
            Open a file
          </PickButton>
          <OpenLink />
        </div>
      </div>
      <Failure error={openError ?? error} />
      {[...deleted.values()].map((document) => (
        <Notice key={document.id} kind="note">
          <span class="message">
            <b>{document.name}</b> is deleted.
          </span>
          <Button onClick={() => keep(document)}>Undo</Button>
        </Notice>
      ))}
      {documents.length > 0 && (
        <section class="stack">
          <h2>Your plans</h2>
          <ul class="documents">
            {documents.map((document) => (
              <li key={document.id}>
                <Button kind="quiet" onClick={() => onOpen(document.id)}>
                  {document.name || "plan"}
                </Button>
                <span class="hint">
                  {new Date(document.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
                </span>
                <RemoveButton what={document.name || "plan"} onClick={() => discard(document.id)} />
              </li>
            ))}
          </ul>
        </section>
      )}
      <Starts title="Start a plan" examples={[...examples.slice(0, ASSIGNMENTS), BLANK]} onPick={start} />
      {done && <Starts title="Examples" examples={examples.slice(ASSIGNMENTS)} onPick={start} />}
    </DropZone>
  );
}

interface StartsProps {
  title: string;
  examples: Example[];
  onPick: (plan: PlanFile) => void;
}

function Starts({ title, examples, onPick }: StartsProps): JSX.Element {
  return (
    <section class="stack">
      <h2>{title}</h2>
      <div class="choices">
        {examples.map((example) => (
          <Button key={example.name} onClick={() => onPick(example)}>
            {example.title}{" "}
            <span class="hint">
              <Message text={example.about} />
            </span>
          </Button>
        ))}
      </div>
    </section>
  );
}
