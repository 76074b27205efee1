import type { ComponentChildren, JSX } from "preact";

interface Props {
  kind: "error" | "warning" | "note";
  children: ComponentChildren;
}

export function Notice({ kind, children }: Props): JSX.Element {
  return (
    <div class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** A message of the core as a sentence, with what it puts in backticks set as code. */
export function Message({ text, isSentence }: { text: string; isSentence?: boolean }): JSX.Element {
  const parts = (isSentence ? text : text.charAt(0).toUpperCase() + text.slice(1)).split(/`([^`]*)`/);
  return (
    <span class="message">
      {parts.map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}
    </span>
  );
}

/** Shows nothing where there is no error. */
export function Failure({ error }: { error?: string }): JSX.Element | null {
  return error ? (
    <Notice kind="error">
      <Message text={error} />
    </Notice>
  ) : null;
}
