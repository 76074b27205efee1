// A text box with colours, and with faults underlined where they stand.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "../../generated/core";

interface Props {
  label: string;
  text: string;
  /** Without them, the earlier ones stay, and move with the text. */
  marks?: Mark[];
  /** Read once. */
  extensions: Extension;
  viewRef?: RefObject<EditorView | null>;
  onChange: (text: string) => void;
}

export function Editor({ label, text, marks, extensions, viewRef, onChange }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  // The view lasts as long as the component.
  useLayoutEffect(() => {
    const made = new EditorView({
      parent: parent.current as HTMLDivElement,
      doc: text,
      extensions: [
        extensions,
        history(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        keymap.of([...standardKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && state.doc.toString() !== latest.current.text)
            latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = made;
    if (viewRef) viewRef.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    const { state, dispatch } = view.current as EditorView;
    if (state.doc.toString() !== text) dispatch({ changes: { from: 0, to: state.doc.length, insert: text } });
  }, [text]);

  useLayoutEffect(() => {
    const { state, dispatch } = view.current as EditorView;
    const within = (place: number): number => Math.min(place, state.doc.length);
    const diagnostics = marks?.flatMap(({ from, to, severity, message }) => {
      return severity === "note" ? [] : { from: within(from), to: within(to), severity, message };
    });
    if (diagnostics) dispatch(setDiagnostics(state, diagnostics));
  }, [marks]);

  return <div class="editor" ref={parent} />;
}
