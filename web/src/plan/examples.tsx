import type { JSX } from "preact";
import { useLatest } from "../core/use-latest";
import type { PlanFile } from "../links";
import { Dialog } from "../shared/dialog";
import { Button } from "../shared/fields";
import { Failure } from "../shared/notice";

export function Examples({
  onPick,
  onClose,
}: {
  onPick: (plan: PlanFile) => void;
  onClose: () => void;
}): JSX.Element {
  const { done, error } = useLatest("all", (core) => core.call("examples"));
  const pick = (plan: PlanFile): void => {
    onClose();
    onPick(plan);
  };
  return (
    <Dialog title="Examples" kind="sheet" onClose={onClose}>
      <Failure error={error} />
      <div class="choices">
        {done?.value.map(({ name, title, text }) => (
          <Button key={name} onClick={() => pick({ name, text })}>
            {title} <code>{name}</code>
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
