// The plans that the browser keeps. Each has a key of its own, and all of the browser's tabs see the same ones.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Source } from "../../generated/core";
import type { PlanFile } from "../links";
import { load, PREFIX, store, storedKeys } from "../shared/kept";
import { luck } from "../shared/luck";
import { withValue } from "./top-keys";

const KEY = "plans.";

export interface Document extends Source {
  id: string;
  /** When, in milliseconds since 1970. */
  changed: number;
}

const documents = new Map<string, Document>();
/** Since this tab was opened, in any tab. They can be brought back. */
export const deleted: Map<string, Document> = new Map();
const changes = new EventTarget();

function put(id: string, document?: Document): void {
  const old = documents.get(id);
  if (document) {
    documents.set(id, document);
    deleted.delete(id);
  } else if (old) {
    documents.delete(id);
    deleted.set(id, old);
  }
  changes.dispatchEvent(new Event("change"));
}

function read(key: string): void {
  if (key.startsWith(KEY)) put(key.slice(KEY.length), load(key));
}

/** Says whether it is stored. */
export function keep(document: Document): boolean {
  const kept = { ...document, changed: Date.now() };
  put(kept.id, kept);
  return store(KEY + kept.id, kept);
}

export function discard(id: string): void {
  put(id);
  store(KEY + id);
}

/** Gives its ID. */
export function add(file: PlanFile): string {
  const [name, text] = [file.name.replace(/\.toml$/i, ""), file.text.replace(/\r\n?/g, "\n")];
  const document = { id: luck().toString(36), name, text, luck: luck(), changed: 0 };
  keep(document);
  return document.id;
}

/** The page once kept a single plan, with a seed and an author that beat the plan's own. */
function migrate(): void {
  const old = load<Source & { seed: string; author: string }>("plan");
  if (typeof old?.text !== "string") return;
  let { text } = old;
  for (const key of ["author", "seed"] as const) {
    if (old[key].trim()) text = withValue(text, key, old[key].trim());
  }
  if (keep({ id: luck().toString(36), name: old.name, text, luck: old.luck, changed: 0 })) store("plan");
}

storedKeys().forEach(read);
migrate();
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && read(key.slice(PREFIX.length)));

/** The last that was changed comes first. */
export function useDocuments(): Document[] {
  const [, redraw] = useState({});
  useLayoutEffect(() => changes.addEventListener("change", () => redraw({})), []);
  return [...documents.values()].sort((a, b) => b.changed - a.changed);
}
