// Tells a roster and a plan from the hand-ins that they are dropped with, and adds hand-ins to earlier ones.

import type { Picked } from "../shared/files";

export interface Sorted {
  handIns: Picked[];
  roster?: Picked;
  plan?: Picked;
}

/** Of the folder that keeps a later file apart from an earlier one of its name. */
const LATER = /^later \d+\//;

/** Several of a kind are students' files, as are those of an output folder, and one whose place isn't free. */
export function sorted(files: Picked[], isFree: Record<"roster" | "plan", boolean>): Sorted {
  const loose = files.filter(({ path }) => !path.includes("/"));
  if (loose.some(({ path }) => path === "manifest.toml")) return { handIns: files };
  const only = (kind: RegExp): Picked | undefined => {
    const found = loose.filter(({ path }) => kind.test(path));
    return found.length === 1 ? found[0] : undefined;
  };
  const roster = isFree.roster ? only(/\.(csv|tsv|xlsx?|ods)$|^roster.*\.txt$/i) : undefined;
  const plan = isFree.plan ? only(/\.toml$/i) : undefined;
  return { handIns: files.filter((file) => file !== roster && file !== plan), roster, plan };
}

export function top({ path }: Picked): string {
  return path.split("/")[0] ?? "";
}

function asItCame({ path, file }: Picked): Picked {
  return { path: path.replace(LATER, ""), file };
}

export function mark(picked: Picked): string {
  return `${asItCame(picked).path} ${picked.file.size} ${picked.file.lastModified}`;
}

/** Nothing is left out for its name alone: two students may both hand in `lab.zip`. */
export function joined(earlier: Picked[], later: Picked[]): Picked[] {
  const [names, known] = [new Set(earlier.map(top)), new Set(earlier.map(mark))];
  const changed = new Set(later.filter((file) => !known.has(mark(file))).map(top));
  let number = 1;
  while (names.has(`later ${number}`)) number++;
  const apart = (one: Picked): Picked =>
    names.has(top(one)) ? { ...one, path: `later ${number}/${one.path}` } : one;
  return [...earlier, ...later.filter((file) => changed.has(top(file))).map(apart)];
}

/** The names that came more than once. */
export function repeated(all: Picked[]): string[] {
  return [...new Set(all.filter(({ path }) => LATER.test(path)).map((file) => top(asItCame(file))))];
}

/** With only the last that came under this name, as for a fresh download. */
export function withLast(all: Picked[], name: string): Picked[] {
  const isNamed = (file: Picked): boolean => top(asItCame(file)) === name;
  const last = all.filter(isNamed).map(top).at(-1);
  return all.flatMap((file) => (!isNamed(file) ? file : top(file) === last ? asItCame(file) : []));
}
