// The plan that is being written. Nothing replaces it unasked once it has been edited.

import { useMemo, useState } from "preact/hooks";
import type { Source } from "../../generated/core";
import type { PlanFile } from "../links";
import { save } from "../shared/files";
import { useKept } from "../shared/kept";
import { luck } from "../shared/luck";
import { firstPlan } from "../shared/manual";

interface Kept extends Source {
  /** Whether the text has changed since it was opened or saved. */
  isEdited: boolean;
}

export interface Draft {
  source: Source;
  change: (change: Partial<Source>) => void;
  save: () => void;
  /** Opens a plan, or leaves it in `offered` if that would lose work. */
  offer: (plan: PlanFile) => void;
  offered?: PlanFile;
  answerOffer: (replaces: boolean) => void;
}

export function useDraft(linked?: PlanFile): Draft {
  const [first] = useState<Kept>(() => ({
    ...firstPlan,
    seed: "",
    author: "",
    luck: luck(),
    isEdited: false,
  }));
  const [kept, keep] = useKept("plan", first);
  const [offered, setOffered] = useState<PlanFile>();
  const { name, text, seed, author, luck: drawn, isEdited } = kept;

  const open = ({ name, text }: PlanFile): void =>
    keep({ name: name.replace(/\.toml$/i, ""), text: text.replace(/\r\n?/g, "\n"), isEdited: false });
  const offer = (plan: PlanFile): void => {
    if (!isEdited || !text.trim()) open(plan);
    else if (plan.text !== text) setOffered(plan);
  };
  useState(() => linked && offer(linked));

  return {
    source: useMemo(() => ({ name, text, seed, author, luck: drawn }), [name, text, seed, author, drawn]),
    change: (change) => keep("text" in change ? { ...change, isEdited: true } : change),
    save: () => {
      save(`${name || "plan"}.toml`, text);
      keep({ isEdited: false });
    },
    offer,
    offered,
    answerOffer: (replaces) => {
      if (replaces && offered) open(offered);
      setOffered(undefined);
    },
  };
}
