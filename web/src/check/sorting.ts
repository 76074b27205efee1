// Tells a roster and a plan from the hand-ins that they are dropped with.

import type { Picked } from "../shared/files";

export interface Sorted {
  handIns: Picked[];
  roster?: Picked;
  plan?: Picked;
}

/** Several of a kind are students' files, as are those of an output folder. */
export function sorted(files: Picked[]): Sorted {
  const loose = files.filter(({ path }) => !path.includes("/"));
  if (loose.some(({ path }) => path === "manifest.toml")) return { handIns: files };
  const [roster, plan] = [/\.(csv|tsv|xlsx?|ods)$/i, /\.toml$/i].map((kind) => {
    const found = loose.filter(({ path }) => kind.test(path));
    return found.length === 1 ? found[0] : undefined;
  });
  return { handIns: files.filter((file) => file !== roster && file !== plan), roster, plan };
}

/**
 * What was checked, and what has come since. Nothing is left out for having the name of something earlier: two
 * students may both hand in `lab.zip`.
 */
export function joined(earlier: Picked[], later: Picked[]): Picked[] {
  const top = (path: string): string => path.split("/")[0] ?? "";
  const mark = ({ path, file }: Picked): string => `${path} ${file.size} ${file.lastModified}`;
  const [names, known] = [new Set(earlier.map(({ path }) => top(path))), new Set(earlier.map(mark))];
  const changed = new Set(later.filter((file) => !known.has(mark(file))).map(({ path }) => top(path)));
  const apart = (path: string): string => (names.has(top(path)) ? `${freeName(names)}/${path}` : path);
  return [
    ...earlier,
    ...later
      .filter(({ path }) => changed.has(top(path)))
      .map(({ path, file }) => ({ path: apart(path), file })),
  ];
}

function freeName(names: Set<string>): string {
  let number = 1;
  while (names.has(`later ${number}`)) number++;
  return `later ${number}`;
}
