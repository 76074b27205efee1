// Keeps an answer of the core up to date with an input that changes as one types.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Core, complaint } from "./core";

/** How long older work may go on after a newer input. Waiting that long is cheaper than a new worker. */
const GRACE = 60;

export interface Latest<Input, Value> {
  /** The last value that came, and the input that it is for. */
  done?: { input: Input; value: Value };
  error?: string;
  /** Whether the newest input has neither its value nor its error yet. */
  isBusy: boolean;
  core: Core;
}

/** `input` is compared by identity. With none, nothing is worked out. */
export function useLatest<Input, Value>(
  input: Input | undefined,
  work: (core: Core, input: Input) => Promise<Value>,
): Latest<Input, Value> {
  const [core] = useState(() => new Core());
  const [state, setState] = useState<{ settled?: Input } & Pick<Latest<Input, Value>, "done" | "error">>({});
  const running = useRef<Promise<void>>(Promise.resolve());

  // `work` depends on nothing but `input`.
  useLayoutEffect(() => {
    let isWanted = true;
    const timer = setTimeout(() => core.isBusy && core.stop(), GRACE);
    running.current = running.current.then(async () => {
      clearTimeout(timer);
      if (!isWanted || input === undefined) return;
      try {
        const value = await work(core, input);
        if (isWanted) setState({ settled: input, done: { input, value } });
      } catch (error) {
        if (isWanted) setState(({ done }) => ({ settled: input, done, error: complaint(error) }));
      }
    });
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [input]);
  useLayoutEffect(() => () => core.stop(), [core]);

  const isBusy = input !== undefined && state.settled !== input;
  return { done: state.done, error: state.settled === input ? state.error : undefined, isBusy, core };
}
