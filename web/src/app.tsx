// The frame of the page: its tabs, its address and its help.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Question } from "../generated/core";
import { Ask, FIRST_QUESTION } from "./ask/ask";
import { Check } from "./check/check";
import { Judge } from "./judge/judge";
import { type PlanFile, questionLink, readLink, TABS, type Tab } from "./links";
import { useDraft } from "./plan/draft";
import { Plan } from "./plan/plan";
import { Help } from "./shared/help";
import { useKept, useStorageFault } from "./shared/kept";
import { Notice } from "./shared/notice";
import { Tabs } from "./shared/tabs";

const CHAPTERS: Record<Tab, string> = { ask: "notation", plan: "plans", check: "teachers", judge: "judging" };
/** Safari limits how often the address may change. */
const ADDRESS_DELAY = 350;

export function App(): JSX.Element {
  const [link] = useState(() => readLink(location.hash));
  const [tab, setTab] = useState<Tab>(link.tab ?? "ask");
  // A tab costs nothing until it is first shown, and then goes on working behind the others.
  const [visited] = useState(() => new Set<Tab>());
  const [question, setQuestion] = useKept<Question>("question", FIRST_QUESTION, () => {
    // After a reload, the address may be a few keys behind what was kept.
    return history.state === "own" ? undefined : link.question;
  });
  const draft = useDraft(link.plan);
  const [chapter, setChapter] = useState<string>();
  const cantStore = useStorageFault();
  visited.add(tab);

  const openPlan = (plan: PlanFile): void => {
    draft.offer(plan);
    setTab("plan");
  };

  useEffect(() => {
    const follow = (): void => {
      const { tab, question, plan } = readLink(location.hash);
      if (tab) setTab(tab);
      if (question) setQuestion(question);
      if (plan) draft.offer(plan);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });

  const address = tab === "ask" ? questionLink(question) : `#${tab}`;
  useEffect(() => {
    if (location.hash === address || draft.offered) return;
    const timer = setTimeout(() => history.replaceState("own", "", address), ADDRESS_DELAY);
    return () => clearTimeout(timer);
  });

  const panels: Record<Tab, JSX.Element> = {
    ask: <Ask question={question} onChange={setQuestion} onPlan={openPlan} onHelp={setChapter} />,
    plan: <Plan draft={draft} />,
    check: <Check />,
    judge: <Judge plan={draft.source} />,
  };
  return (
    <>
      <header class="top">
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <rect width="24" height="24" rx="6" />
            <path d="M7 17h0M12 12h0M17 7h0" />
          </svg>
          <span>croupier</span>
        </h1>
        <Tabs label="What to do" names={TABS} chosen={tab} onChoose={setTab} />
        <button type="button" class="quiet" onClick={() => setChapter(CHAPTERS[tab])}>
          Help
        </button>
      </header>
      <main>
        {cantStore && (
          <Notice kind="warning">
            This browser won't store what you type, so it is lost when the page closes. Save your plan, or
            copy a link, before you leave.
          </Notice>
        )}
        {TABS.map((name) => (
          <div key={name} id={name} role="tabpanel" aria-labelledby={`${name}-tab`} hidden={name !== tab}>
            {visited.has(name) && panels[name]}
          </div>
        ))}
      </main>
      {chapter && <Help chapter={chapter} onChoose={setChapter} />}
    </>
  );
}
