// The frame of the page: its tabs, its address and its help.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePlace } from "./address";
import { Ask } from "./ask/ask";
import { Check } from "./check/check";
import { Judge } from "./judge/judge";
import { TABS, type Tab } from "./links";
import { Choice } from "./plan/choice";
import { useDocuments } from "./plan/documents";
import { Plan } from "./plan/plan";
import { Help, type Topic } from "./shared/help";
import { useStorageFault } from "./shared/kept";
import { Notice } from "./shared/notice";
import { Tabs } from "./shared/tabs";

export function App(): JSX.Element {
  const place = usePlace();
  const { tab, planId, go } = place;
  const documents = useDocuments();
  const document = documents.find(({ id }) => id === planId);
  // A tab costs nothing until it is first shown, and then goes on working behind the others.
  const [visited] = useState(() => new Set<Tab>());
  visited.add(tab);
  // So does a plan, behind the choice of plans.
  const [last] = useState<{ id?: string }>({});
  last.id = document?.id ?? last.id;
  const opened = documents.find(({ id }) => id === last.id);
  const [topic, setTopic] = useState<Topic>();
  const cantStore = useStorageFault();

  const open = (planId?: string): void => go({ tab: "plan", planId });
  const panels: Record<Tab, JSX.Element> = {
    ask: <Ask place={place} onHelp={(chapter) => setTopic({ chapter })} />,
    plan: (
      <>
        {!document && <Choice documents={documents} onOpen={open} />}
        <div hidden={!document}>{opened && <Plan key={opened.id} document={opened} onOpen={open} />}</div>
      </>
    ),
    check: <Check />,
    judge: <Judge plan={opened} />,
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
        <Tabs label="What to do" names={TABS} chosen={tab} onChoose={(tab) => go({ tab, planId })} />
        <button type="button" class="quiet" onClick={() => setTopic({ chapter: "page", part: tab })}>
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
      {topic && <Help topic={topic} onChoose={setTopic} />}
    </>
  );
}
