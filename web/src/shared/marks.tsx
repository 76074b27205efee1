// The messages of a text's faults and warnings, with a button for each text that they suggest.

import type { ComponentChildren, JSX } from "preact";
import type { Mark } from "../../generated/core";
import { Button } from "./fields";
import { Message, Notice } from "./notice";

/** A button shows the whole corrected line if it has no more characters. */
const SHORT_LINE = 40;

interface Props {
  mark: Mark;
  /** Takes the whole corrected text. */
  onFix: (text: string) => void;
  /** The text that the mark is in. */
  text: string;
  children?: ComponentChildren;
}

export function MarkNotice({ mark, text, onFix, children }: Props): JSX.Element {
  return (
    <Notice kind={mark.severity}>
      <Message text={mark.message} />
      {mark.fixes.map(({ from, to, replacement }) => {
        const fixed = text.slice(0, from) + replacement + text.slice(to);
        const line = fixed.slice(text.slice(0, from).lastIndexOf("\n") + 1).split("\n")[0] ?? "";
        return (
          <Button key={fixed} onClick={() => onFix(fixed)}>
            Write <code>{line.length <= SHORT_LINE ? line : replacement}</code>
          </Button>
        );
      })}
      {children}
    </Notice>
  );
}
