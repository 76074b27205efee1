// State that outlives a reload and a closed tab.

import { useCallback, useEffect, useState } from "preact/hooks";

const PREFIX = "croupier.";
/** The keys whose last value couldn't be stored. */
const unstored = new Set<string>();
const changes = new EventTarget();

function load<Value extends object>(key: string, first: Value): Value {
  try {
    return { ...first, ...JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}") };
  } catch {
    // The first change will fail to be stored too, and the user is told then.
    return first;
  }
}

function store(key: string, value: object): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.add(key);
  }
  changes.dispatchEvent(new Event("change"));
}

/** The setter takes the fields that change. What `given` returns is put in place of the stored value. */
export function useKept<Value extends object>(
  key: string,
  first: Value,
  given?: () => Value | undefined,
): [Value, (change: Partial<Value>) => void] {
  const [value, setValue] = useState(() => {
    const value = given?.();
    if (value) store(key, value);
    return value ?? load(key, first);
  });
  const change = useCallback(
    (change: Partial<Value>): void =>
      setValue((old) => {
        const value = { ...old, ...change };
        store(key, value);
        return value;
      }),
    [key],
  );
  return [value, change];
}

/** Whether something that was typed would be lost with the page. */
export function useStorageFault(): boolean {
  const [hasFault, setHasFault] = useState(unstored.size > 0);
  useEffect(() => changes.addEventListener("change", () => setHasFault(unstored.size > 0)), []);
  return hasFault;
}
