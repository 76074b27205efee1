// The stored records of all that has been simulated since the page was opened, a line each.

/** Past this many characters, the oldest records go, and are simulated again if they are wanted. */
const MOST = 100e6;

const records = new Set<string>();

function lines(text: string): string[] {
  return text.split("\n").filter(Boolean);
}

export function storeTallies(text: string): void {
  for (const line of lines(text)) records.add(line);
}

/** Puts the records of long stretches in place of the many that they were joined from. */
export function replaceTallies(parts: string, joined: string): void {
  for (const line of lines(parts)) records.delete(line);
  storeTallies(joined);
}

export function storedTallies(): string {
  let size = [...records].reduce((size, line) => size + line.length, 0);
  for (const line of records) {
    if (size <= MOST) break;
    records.delete(line);
    size -= line.length;
  }
  return [...records].map((line) => `${line}\n`).join("");
}
