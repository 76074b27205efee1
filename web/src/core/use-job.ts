// Long work that a button starts, and that can be stopped.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Progress } from "../../generated/core";
import { Core, complaint, Stopped } from "./core";

export interface Job {
  /** A core that ends with the job. */
  newCore: () => Core;
  show: (progress: Progress) => void;
}

export interface JobState<Value> {
  value?: Value;
  /** Present for as long as the job runs. */
  progress?: Progress;
  error?: string;
  wasStopped?: boolean;
}

export interface JobControl<Value> extends JobState<Value> {
  /** Stops the job before it. The last value stays until there is a new one. */
  start: (label: string, work: (job: Job) => Promise<Value>) => void;
  stop: () => void;
  clear: () => void;
  /** Forgets that the last job failed or was stopped. */
  forgetEnd: () => void;
}

export function useJob<Value>(): JobControl<Value> {
  const [state, setState] = useState<JobState<Value>>({});
  const current = useRef<Core[] | undefined>(undefined);

  const end = (next: (old: JobState<Value>) => JobState<Value>): void => {
    for (const core of current.current ?? []) core.stop();
    current.current = undefined;
    setState(next);
  };

  useEffect(() => () => end((state) => state), []);

  const start = (label: string, work: (job: Job) => Promise<Value>): void => {
    end(({ value }) => ({ value, progress: { label, share: undefined } }));
    const cores: Core[] = [];
    current.current = cores;
    const isCurrent = (): boolean => current.current === cores;
    const show = (progress: Progress): void => {
      if (isCurrent()) setState(({ value }) => ({ value, progress }));
    };
    const newCore = (): Core => {
      if (!isCurrent()) throw new Stopped();
      const core = new Core();
      cores.push(core);
      return core;
    };
    work({ newCore, show }).then(
      (value) => isCurrent() && end(() => ({ value })),
      (error: unknown) => isCurrent() && end(({ value }) => ({ value, error: complaint(error) })),
    );
  };

  return {
    ...state,
    start,
    stop: () => end(({ value }) => ({ value, wasStopped: true })),
    clear: () => end(() => ({})),
    forgetEnd: () => setState(({ value, progress }) => ({ value, progress })),
  };
}
