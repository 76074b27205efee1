// The files of an output folder, to look at and to save.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Folder, NamedBytes } from "../../generated/core";
import { Select } from "../shared/fields";
import { Download, fileSize } from "../shared/files";

/** More of a text would take long to lay out. */
const MOST_SHOWN = 200_000;

export function Files({ folder }: { folder?: Folder }): JSX.Element {
  const [name, setName] = useState("report.txt");
  const file = folder?.files.find((file) => file.name === name) ?? folder?.files[0];
  if (!folder || !file) {
    return (
      <p class="empty">
        <b>Run</b> the plan to get its reports, tables and plots as files.
      </p>
    );
  }
  const options = folder.files.map(
    ({ name, bytes }) => [name, `${name} (${fileSize(bytes.length)})`] as const,
  );
  return (
    <div class="stack">
      <div class="fields unprinted">
        <Select label="File" options={options} value={file.name} onChange={setName} />
        <Download make={async () => ({ name: file.name, contents: file.bytes })}>Save this file</Download>
      </div>
      {file.name.endsWith(".svg") ? <Plot file={file} /> : <Text file={file} />}
    </div>
  );
}

function Plot({ file }: { file: NamedBytes }): JSX.Element {
  const url = useMemo(
    () => URL.createObjectURL(new Blob([file.bytes as BlobPart], { type: "image/svg+xml" })),
    [file],
  );
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img src={url} alt={`The plot ${file.name}`} />;
}

function Text({ file: { name, bytes } }: { file: NamedBytes }): JSX.Element {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class="scroll" tabIndex={0} aria-label={name}>
        <pre>{new TextDecoder().decode(bytes.subarray(0, MOST_SHOWN))}</pre>
      </section>
      {bytes.length > MOST_SHOWN && (
        <p class="hint">This is only its start. Save the file to read the rest.</p>
      )}
    </>
  );
}
