// Links out and in. What follows the `#` opens in any copy of the page.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hashIn } from "../links";
import { Dialog } from "./dialog";
import { Button, TextField } from "./fields";

const IS_ON_DISK: boolean = !/^https?:$/.test(location.protocol);

/** `hash` makes the part of the link from its `#` on. */
export function CopyLink({ hash }: { hash: () => string }): JSX.Element {
  const [isCopied, setIsCopied] = useState(false);
  const [shown, setShown] = useState<{ link: string; isCopied: boolean }>();
  const copy = async (): Promise<void> => {
    // A path is of no use to others, and may hold one's name.
    const link = IS_ON_DISK ? `croupier.html${hash()}` : new URL(hash(), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // A site without HTTPS has no clipboard.
      return setShown({ link, isCopied: false });
    }
    if (IS_ON_DISK) return setShown({ link, isCopied: true });
    setIsCopied(true);
    setTimeout(() => setIsCopied(false), 2000);
  };
  return (
    <>
      <Button kind="quiet" onClick={copy}>
        <span aria-live="polite">{isCopied ? "Link copied" : "Copy link"}</span>
      </Button>
      {shown && (
        <Dialog
          title={shown.isCopied ? "Copied, to be pasted" : "Copy this link"}
          onClose={() => setShown(undefined)}
        >
          {IS_ON_DISK && (
            <p>
              This page is a file on your computer, so nobody else can follow a link to it. Send them this
              text instead. It opens when they paste it anywhere in their own copy of the page.
            </p>
          )}
          <input
            readOnly
            aria-label="Link"
            value={shown.link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        </Dialog>
      )}
    </>
  );
}

export function OpenLink(): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const hash = hashIn(typed ?? "");
  const open = (event: Event): void => {
    event.preventDefault();
    setTyped(undefined);
    if (hash) location.hash = hash;
  };
  return (
    <>
      <Button kind="quiet" onClick={() => setTyped("")}>
        Open a link
      </Button>
      {typed !== undefined && (
        <Dialog title="Open a link" onClose={() => setTyped(undefined)}>
          <form class="fields" onSubmit={open}>
            <TextField label="A link from any copy of this page" value={typed} onChange={setTyped} />
            <button type="submit" class="primary" disabled={!hash}>
              Open
            </button>
          </form>
          {typed.trim() && !hash && <p class="hint">Such a link has #ask= or #plan= in it.</p>}
        </Dialog>
      )}
    </>
  );
}
