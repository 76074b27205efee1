// State that outlives a reload and a closed tab.

import { useCallback, useEffect, useState } from "preact/hooks";

export const PREFIX = "croupier.";
/** The keys whose last value couldn't be stored. */
const unstored = new Set<string>();
const changes = new EventTarget();

/** That of the session belongs to one of the browser's tabs. */
type Place = "localStorage" | "sessionStorage";

export function load<Value>(key: string, place: Place = "localStorage"): Value | undefined {
  try {
    return JSON.parse(window[place].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    // The first change will fail to be stored too, and the user is told then.
    return undefined;
  }
}

/** With no value, the key is removed. Says whether that worked. */
export function store(key: string, value?: object, place: Place = "localStorage"): boolean {
  try {
    if (value) window[place].setItem(PREFIX + key, JSON.stringify(value));
    else window[place].removeItem(PREFIX + key);
    unstored.delete(place + key);
  } catch {
    unstored.add(place + key);
  }
  changes.dispatchEvent(new Event("change"));
  return !unstored.has(place + key);
}

export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/**
 * Each of the browser's tabs has its own, and a new one starts from the last that was changed. The setter takes
 * the fields that change.
 */
export function useKept<Value extends object>(
  key: string,
  first: Value,
  given?: Value,
): [Value, (change: Partial<Value>) => void] {
  const [value, setValue] = useState(() => {
    const value = given ?? { ...first, ...(load<Value>(key, "sessionStorage") ?? load<Value>(key)) };
    store(key, value, "sessionStorage");
    return value;
  });
  const change = useCallback(
    (change: Partial<Value>): void =>
      setValue((old) => {
        const value = { ...old, ...change };
        store(key, value, "sessionStorage");
        store(key, value);
        return value;
      }),
    [key],
  );
  return [value, change];
}

/** Whether something that was typed would be lost with the page. */
export function useStorageFault(): boolean {
  const [hasFault, setHasFault] = useState(false);
  useEffect(() => {
    const look = (): void => setHasFault(unstored.size > 0);
    changes.addEventListener("change", look);
    look();
  }, []);
  return hasFault;
}
