// What a plan gives: its report, its theory alone, its files, and any of its rolls.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Checked, Source } from "../../generated/core";
import { useLatest } from "../core/use-latest";
import { Failure, Notice } from "../shared/notice";
import { Report } from "../shared/report";
import { DataTable } from "../shared/table";
import { Tabs } from "../shared/tabs";
import { Files } from "./files";
import { LookUp } from "./look-up";
import type { Ran } from "./run";

const PANELS = ["report", "odds", "files", "look-up"] as const;
export type Panel = (typeof PANELS)[number];

interface Props {
  panel: Panel;
  onPanel: (panel: Panel) => void;
  checked?: { input: Source; value: Checked };
  ran?: Ran;
  isStale: boolean;
}

export function Results({ panel, onPanel, checked, ran, isStale }: Props): JSX.Element {
  // A slip in the plan empties no panel.
  const lastSound = useRef(checked?.value.outline ? checked : undefined);
  if (checked?.value.outline) lastSound.current = checked;
  const [sound, hasFaults] = [lastSound.current, checked && !checked.value.outline];
  const hasLookedUp = useRef(false);
  hasLookedUp.current ||= panel === "look-up";
  const isOfRun = panel === "report" || panel === "files";
  const mend = <p class="empty">Mend the faults that are listed under the plan.</p>;

  const panels: Record<Panel, JSX.Element | false> = {
    report: ran ? (
      <Report html={ran.html} />
    ) : hasFaults ? (
      mend
    ) : (
      <div class="stack">
        {sound?.value.outline && <DataTable table={sound.value.outline} />}
        <p class="empty">
          <b>Run</b> simulates the plan, and shows its report here.
        </p>
      </div>
    ),
    odds: panel === "odds" && (sound ? <Odds source={sound.input} /> : mend),
    files: panel === "files" && <Files folder={ran?.folder} />,
    "look-up":
      hasLookedUp.current &&
      (sound ? <LookUp source={sound.input} runs={sound.value.runs} isShown={panel === "look-up"} /> : mend),
  };
  return (
    <>
      <div class="stack unprinted">
        <Tabs label="Results" names={PANELS} chosen={panel} onChoose={onPanel} />
        {isOfRun && isStale && (
          <Notice kind="note">
            The plan has changed since these results. Run it again before you hand in.
          </Notice>
        )}
        {!isOfRun && sound && hasFaults && <Notice kind="note">This is of the plan before its fault.</Notice>}
      </div>
      {PANELS.map((name) => (
        <div key={name} id={name} role="tabpanel" aria-labelledby={`${name}-tab`} hidden={panel !== name}>
          {panels[name]}
        </div>
      ))}
    </>
  );
}

function Odds({ source }: { source: Source }): JSX.Element {
  const { done, error, isBusy } = useLatest(source, (core, source) => core.call("planOdds", source));
  return (
    <div class={isBusy ? "busy" : undefined}>
      <Failure error={error} />
      {isBusy && !done && <p class="hint working">Working it out…</p>}
      {done && !error && <Report html={done.value} />}
    </div>
  );
}
