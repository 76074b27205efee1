// Files in and out: picking, dropping and saving.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { complaint } from "../core/core";
import { Button } from "./fields";
import { Message } from "./notice";

/** A file, and its path from the folder that was picked or dropped. */
export interface Picked {
  path: string;
  file: File;
}

function save(name: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface DownloadProps {
  kind?: "primary" | "quiet";
  disabled?: boolean;
  /** What it is made from. When that changes, what was said of the last download goes. */
  of?: unknown;
  /** The `note` says what the file leaves out. */
  make: () => Promise<{ name: string; contents: string | Uint8Array; note?: string }>;
  children: ComponentChildren;
}

export function Download({ kind, disabled, of, make, children }: DownloadProps): JSX.Element {
  const [said, setSaid] = useState<{ kind: "error" | "warning"; text?: string }>();
  useEffect(() => setSaid(undefined), [of]);
  const download = (): void =>
    void make().then(
      ({ name, contents, note }) => {
        save(name, contents);
        setSaid({ kind: "warning", text: note });
      },
      (error: unknown) => setSaid({ kind: "error", text: complaint(error) }),
    );
  return (
    <>
      <Button kind={kind} disabled={disabled} onClick={download}>
        {children}
      </Button>
      {said?.text && (
        <span class={`hint ${said.kind}`} role="alert">
          <Message text={said.text} />
        </span>
      )}
    </>
  );
}

export async function bytesOf({ path, file }: Picked): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`Can't read ${path}. It may have changed, or be too large: choose it again.`);
  }
}

export function fileSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

interface PickProps {
  takes?: "files" | "folder";
  kind?: "primary" | "quiet";
  /** Names the input, and says what is picked. */
  name: string;
  onPick: (files: Picked[]) => void;
  children: ComponentChildren;
}

export function PickButton({ takes, kind, name, onPick, children }: PickProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button kind={kind} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        hidden
        ref={input}
        type="file"
        name={name}
        multiple={takes === "files"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // So that picking the same file again is a change too.
          currentTarget.value = "";
          if (files.length > 0)
            onPick(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
        }}
      />
    </>
  );
}

async function filesIn(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Picked[][]];
  // A folder is read a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesIn))));
  }
}

async function filesUnder(handle: FileSystemHandle, path: string): Promise<Picked[]> {
  if (handle instanceof FileSystemFileHandle) return [{ path, file: await handle.getFile() }];
  const files = [];
  for await (const inner of (handle as FileSystemDirectoryHandle).values())
    files.push(await filesUnder(inner, `${path}/${inner.name}`));
  return files.flat();
}

/** Only Chromium has handles, and on a page that is opened from a disk it reads a folder in no other way. */
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle> };

async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const read = async (item: DroppedItem): Promise<Picked[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) {
      const handle = await item.getAsFileSystemHandle?.();
      return handle ? filesUnder(handle, handle.name) : filesIn(entry);
    }
    return file ? [{ path: file.name, file }] : [];
  };
  return (await Promise.all([...items].map(read))).flat();
}

interface DropProps {
  class: string;
  onDrop: (files: Picked[]) => void;
  children: ComponentChildren;
}

export function DropZone({ class: name, onDrop, children }: DropProps): JSX.Element {
  const [isOver, setIsOver] = useState(false);
  const [isUnreadable, setIsUnreadable] = useState(false);
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    if ((event.target as Element).closest(".drop-zone") !== event.currentTarget) return;
    event.preventDefault();
    event.stopPropagation();
    setIsOver(event.type === "dragover");
    if (event.type !== "drop") return;
    dropped(event.dataTransfer)
      .catch((): Picked[] => [])
      .then((files) => {
        setIsUnreadable(files.length === 0);
        if (files.length > 0) onDrop(files);
      });
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button inside picks the same files.
    <div
      class={`drop-zone ${name}${isOver ? " over" : ""}`}
      onDragOverCapture={take}
      onDragLeave={take}
      onDropCapture={take}
    >
      {children}
      {isUnreadable && (
        <p class="notice error" role="alert">
          The browser found no file to read in what was dropped. Choose it with the button instead.
        </p>
      )}
    </div>
  );
}
