// A worker: it is sent the compiled core, and then answers calls to it in order.

import * as core from "../../generated/core";
import type { Request, Response } from "./messages";

let memory: WebAssembly.Memory;
let panic: string | undefined;

function send(response: Response): void {
  postMessage(response);
}

// What `src/page/host.rs` calls.
Object.assign(globalThis, {
  showProgress: (progress: core.Progress): void => send({ kind: "progress", progress }),
  notePanic: (message: string): void => {
    panic = message;
  },
});

self.onmessage = ({ data }: MessageEvent<Request>): void => {
  try {
    if (data instanceof WebAssembly.Module) {
      memory = core.initSync({ module: data }).memory;
    } else {
      // biome-ignore lint/performance/noDynamicNamespaceImportAccess: every function is wanted.
      const value = (core[data.name] as (...inputs: unknown[]) => unknown)(...data.inputs);
      send({ kind: "done", value, memory: memory.buffer.byteLength });
    }
  } catch (error) {
    // The core throws a plain `Error` to refuse its input. Any other leaves it in an unknown state.
    if (error instanceof Error && error.name === "Error") send({ kind: "refused", message: error.message });
    else send({ kind: "crashed", message: panic ?? String(error) });
  }
};
