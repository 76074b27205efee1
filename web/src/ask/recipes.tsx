import type { JSX } from "preact";
import { Dialog } from "../shared/dialog";
import { Button } from "../shared/fields";
import { recipes } from "../shared/manual";

export function Recipes({
  onPick,
  onClose,
}: {
  onPick: (text: string) => void;
  onClose: () => void;
}): JSX.Element {
  const pick = (text: string): void => {
    onPick(text);
    onClose();
  };
  return (
    <Dialog title="Recipes" kind="sheet" onClose={onClose}>
      <div class="choices">
        {recipes.map(({ question, text }) => (
          <Button key={text} onClick={() => pick(text)}>
            {question} <code>{text}</code>
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
