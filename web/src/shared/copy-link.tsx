import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./dialog";
import { Button } from "./fields";

/** `hash` makes the part of the link from its `#` on. */
export function CopyLink({ hash }: { hash: () => string }): JSX.Element {
  const [isCopied, setIsCopied] = useState(false);
  const [uncopied, setUncopied] = useState<string>();
  const copy = async (): Promise<void> => {
    const link = new URL(hash(), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      setIsCopied(true);
      setTimeout(() => setIsCopied(false), 2000);
    } catch {
      // A site without HTTPS has no clipboard.
      setUncopied(link);
    }
  };
  return (
    <>
      <Button kind="quiet" onClick={copy}>
        <span aria-live="polite">{isCopied ? "Link copied" : "Copy link"}</span>
      </Button>
      {uncopied && (
        <Dialog title="Copy this link" onClose={() => setUncopied(undefined)}>
          <input
            readOnly
            aria-label="Link"
            value={uncopied}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        </Dialog>
      )}
    </>
  );
}
