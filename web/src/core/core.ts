// The Rust core, as the screen sees it. It works in a worker, so it never blocks typing.

import type { Progress } from "../../generated/core";
import { compiled } from "./compiled";
import type { Calls, Request, Response } from "./messages";

/** The bundled text of `worker.ts`. A page that is opened from a disk can't load a worker by its path. */
declare const WORKER: string;
const WORKER_URL: string = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

/** Ends a call that nobody waits for any more. */
export class Stopped extends Error {}

export class Crash extends Error {
  constructor(cause: string) {
    super(
      "The work broke off, most likely because the browser ran out of memory. What you typed is still here: " +
        `try again, or try something smaller. (${cause})`,
    );
  }
}

interface Waiting {
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

/** Starts its worker at the first call, and a new one after a stop or a crash. */
export class Core {
  onProgress?: (progress: Progress) => void;
  /** The bytes that the worker held after its last call. */
  memory = 0;
  #worker?: Worker;
  #waiting: Waiting[] = [];

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  call<Name extends keyof Calls>(
    name: Name,
    ...inputs: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    return new Promise((resolve, reject) => {
      const waiting = { resolve, reject } as Waiting;
      this.#waiting.push(waiting);
      const send = (module: WebAssembly.Module): void => {
        if (!this.#waiting.includes(waiting)) return;
        this.#worker ??= this.#start(module);
        this.#worker.postMessage({ name, inputs } satisfies Request);
      };
      const refuse = (cause: unknown): void =>
        this.stop(new Error(`This browser can't run croupier. Update it, or try another. (${cause})`));
      compiled.then(send, refuse).catch((cause: unknown) => this.stop(new Crash(String(cause))));
    });
  }

  stop(reason: Error = new Stopped()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(WORKER_URL);
    const receive = (response: Response): void => {
      if (worker === this.#worker) this.#receive(response);
    };
    worker.onmessage = ({ data }: MessageEvent<Response>) => receive(data);
    worker.onerror = ({ message }) =>
      receive({ kind: "crashed", message: message ?? "no worker could start" });
    worker.onmessageerror = () => receive({ kind: "crashed", message: "an answer was too large" });
    worker.postMessage(module satisfies Request);
    return worker;
  }

  #receive(response: Response): void {
    switch (response.kind) {
      case "progress":
        this.onProgress?.(response.progress);
        break;
      case "done":
        this.memory = response.memory;
        this.#waiting.shift()?.resolve(response.value);
        break;
      case "refused":
        this.#waiting.shift()?.reject(new Error(response.message));
        break;
      case "crashed":
        this.stop(new Crash(response.message));
    }
  }
}

/** For calls that are over at once, and so are never stopped. */
export const quick: Core = new Core();

/** What to tell the user of a call that failed. A stop needs no word. */
export function complaint(error: unknown): string | undefined {
  if (error instanceof Stopped) return undefined;
  return error instanceof Error ? error.message : String(error);
}
