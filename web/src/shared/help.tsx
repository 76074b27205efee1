// The manual, in a sheet over the page.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "./dialog";
import { chapters } from "./manual";

export interface Topic {
  chapter: string;
  /** With none, the chapter opens at its top. */
  part?: string;
}

interface Props {
  topic: Topic;
  /** With no topic, the help closes. */
  onChoose: (topic?: Topic) => void;
}

export function Help({ topic, onChoose }: Props): JSX.Element {
  const text = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const element = text.current as HTMLElement;
    element.innerHTML = chapters.find(({ name }) => name === topic.chapter)?.html ?? "";
    element.scrollTop = document.getElementById(`help-${topic.part}`)?.offsetTop ?? 0;
    element.onclick = (event) => {
      const { chapter, part } = (event.target as Element).closest("a")?.dataset ?? {};
      if (!chapter) return;
      event.preventDefault();
      onChoose({ chapter, part });
      element.focus();
    };
  }, [topic, onChoose]);

  return (
    <Dialog title="Help" kind="sheet" onClose={() => onChoose()}>
      <select
        aria-label="Chapter"
        value={topic.chapter}
        onChange={({ currentTarget }) => onChoose({ chapter: currentTarget.value })}
      >
        {chapters.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class="manual" ref={text} tabIndex={0} aria-label="The chapter" />
    </Dialog>
  );
}
