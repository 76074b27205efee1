// Keeps the browser's address and what the page shows in step, so that a reload and Back bring back the same.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Asked, FIRST_QUESTION, hashIn, type Link, questionLink, readLink, type Tab } from "./links";
import { add } from "./plan/documents";
import { useKept } from "./shared/kept";

/** Browsers limit how often the address may change. One that they refuse is tried again this much later. */
const RETRY = 1000;

export interface Place {
  tab: Tab;
  question: Asked;
  /** Of the plan that is open. */
  planId?: string;
  /** As typing does, it adds nothing to the history. */
  edit: (change: Partial<Asked>) => void;
  go: (link: Link) => void;
}

export function usePlace(): Place {
  const [first] = useState(() => readLink(location.hash));
  const [tab, setTab] = useState<Tab>(first.tab ?? "ask");
  const [question, edit] = useKept<Asked>("question", FIRST_QUESTION, first.question);
  const [given] = useState(() => (first.tab === "plan" ? { id: planOf(first) } : undefined));
  const [{ id: planId }, setPlan] = useKept<{ id?: string }>("open", {}, given);
  const isNewEntry = useRef(false);
  const [arrival, arrive] = useState({});

  const follow = (link: Link): void => {
    if (link.tab) setTab(link.tab);
    if (link.question) edit(link.question);
    if (link.tab === "plan") setPlan({ id: planOf(link) });
    arrive({});
  };
  const go = (link: Link): void => {
    isNewEntry.current = true;
    follow(link);
  };

  useLayoutEffect(() => {
    addEventListener("hashchange", () => follow(readLink(location.hash)));
    const paste = (event: ClipboardEvent): void => {
      const hash = hashIn(event.clipboardData?.getData("text/plain") ?? "");
      if (!hash || document.querySelector("dialog")) return;
      event.preventDefault();
      event.stopPropagation();
      go(readLink(hash));
    };
    addEventListener("paste", paste, { capture: true });
  }, []);

  const address =
    tab === "ask" ? questionLink(question) : tab === "plan" && planId ? `#plan&open=${planId}` : `#${tab}`;
  useLayoutEffect(() => {
    const [from, method] = [location.hash, isNewEntry.current ? "pushState" : "replaceState"] as const;
    isNewEntry.current = false;
    const write = (): void => {
      if (location.hash !== from || from === address) return;
      try {
        history[method](null, "", address);
      } catch {
        // It is tried again.
      }
    };
    write();
    const timer = setInterval(write, RETRY);
    return () => clearInterval(timer);
  }, [address, arrival]);

  return { tab, question, planId, edit, go };
}

function planOf({ plan, planId }: Link): string | undefined {
  return plan ? add(plan) : planId;
}
