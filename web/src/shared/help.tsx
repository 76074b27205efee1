// The manual, in a sheet over the page.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "./dialog";
import { chapters } from "./manual";

interface Props {
  chapter: string;
  /** With no chapter, the help closes. */
  onChoose: (chapter?: string) => void;
}

export function Help({ chapter, onChoose }: Props): JSX.Element {
  const text = useRef<HTMLDivElement>(null);
  const [part, setPart] = useState<string>();

  useLayoutEffect(() => {
    const element = text.current as HTMLDivElement;
    element.innerHTML = chapters.find(({ name }) => name === chapter)?.html ?? "";
    element.scrollTop = 0;
    document.getElementById(`help-${part}`)?.scrollIntoView();
    element.onclick = (event) => {
      const link = (event.target as Element).closest("a");
      if (!link) return;
      event.preventDefault();
      setPart(link.dataset.part);
      onChoose(link.dataset.chapter);
      element.focus();
    };
  }, [chapter, part, onChoose]);

  return (
    <Dialog title="Help" kind="sheet" onClose={() => onChoose()}>
      <select
        aria-label="Chapter"
        value={chapter}
        onChange={({ currentTarget }) => {
          setPart(undefined);
          onChoose(currentTarget.value);
        }}
      >
        {chapters.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <div class="manual" ref={text} tabIndex={-1} />
    </Dialog>
  );
}
