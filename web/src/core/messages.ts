// What the screen and a worker say to each other.

import type * as exported from "../../generated/core";

/** The functions of `src/page`. */
export type Calls = Omit<typeof exported, "default" | "initSync">;

export type Request = WebAssembly.Module | { name: keyof Calls; inputs: unknown[] };

export type Response =
  | { kind: "done"; value: unknown; memory: number }
  | { kind: "progress"; progress: exported.Progress }
  /** The input is at fault, and the worker can go on. */
  | { kind: "refused"; message: string }
  | { kind: "crashed"; message: string };
