import type { JSX } from "preact";
import type { Progress } from "../../generated/core";
import { Button } from "./fields";

export function ProgressBar({ progress, onStop }: { progress: Progress; onStop: () => void }): JSX.Element {
  return (
    <div class="progress">
      <p>{progress.label}</p>
      <progress
        aria-label="Progress"
        {...(progress.share === undefined ? { key: "unknown" } : { value: progress.share })}
      />
      <Button onClick={onStop}>Stop</Button>
    </div>
  );
}

const UNITS: [string, number][] = [
  ["year", 31_557_600],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** Such as "40 seconds" or "3 hours". */
export function duration(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  const count = Math.max(1, Math.round(seconds / length));
  return count.toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}
