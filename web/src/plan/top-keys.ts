// Reads and writes the lines that give a plan its seed and its author, and leaves all else as it was typed.

type Key = "seed" | "author";

const TEXTS = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*/g;

interface Line {
  from: number;
  /** Where its value starts and ends. */
  start: number;
  end: number;
  isTop: boolean;
  isPlural: boolean;
}

/** As long as the plan, with nothing in its texts and comments that could be taken for a key. */
function masked(plan: string): string {
  const mask = (text: string): string => (text.startsWith("#") ? " " : "x").repeat(text.length);
  return plan.replace(TEXTS, (text) => (/^["'](seeds?|author)["']$/i.test(text) ? text : mask(text)));
}

function firstRun(plan: string): number {
  const header = masked(plan).search(/^[ \t]*\[/m);
  return header < 0 ? plan.length : header;
}

function linesOf(plan: string, key: Key): Line[] {
  const pattern = new RegExp(`^([ \\t]*["']?${key}(s?)["']?[ \\t]*=[ \\t]*)(\\[[^\\]]*\\]|.*\\S|)`, "gim");
  return [...masked(plan).matchAll(pattern)].map(({ index, 0: all, 1: head = "", 2: plural }) => ({
    from: index,
    start: index + head.length,
    end: index + all.length,
    isTop: index < firstRun(plan),
    isPlural: Boolean(plural),
  }));
}

/** Undefined where one field can't hold it: the plan has a list, or one for each run. */
export function valueIn(plan: string, key: Key): string | undefined {
  const [line, ...others] = linesOf(plan, key);
  if (!line) return "";
  if (others.length > 0 || !line.isTop) return undefined;
  const typed = plan.slice(line.start, line.end);
  if (/^'[^']*'$/.test(typed)) return typed.slice(1, -1);
  if (/^-?[\d_]*$/.test(typed)) return typed.replaceAll("_", "");
  if (/^"([^"\\]|\\["\\])*"$/.test(typed)) return typed.slice(1, -1).replace(/\\(.)/g, "$1");
  return undefined;
}

/** The value holds for the whole plan, so any other lines with the key become comments. An empty one is none. */
export function withValue(plan: string, key: Key, value: string): string {
  const isNumber = key === "seed" && /^(0|[1-9]\d{0,14})$/.test(value);
  const line = `${key} = ${isNumber ? value : JSON.stringify(value)}`;
  const lines = linesOf(plan, key);
  const own = lines.find(({ isTop, isPlural }) => isTop && !isPlural);
  let text = plan;
  for (const one of lines.reverse()) {
    const [before, after] = [text.slice(0, one.from), text.slice(one.end)];
    if (one !== own) text = before + text.slice(one.from, one.end).replace(/^/gm, "# ") + after;
    else text = before + (value ? line : `# ${key} = ""`) + after;
  }
  if (own || !value) return text;

  const [top, runs] = [text.slice(0, firstRun(text)), text.slice(firstRun(text))];
  const example = new RegExp(`^# ${key} = "(Your Name)?"`, "m");
  if (example.test(top)) return top.replace(example, () => line) + runs;
  const end = masked(top).trimEnd().length;
  if (end === 0) return `${line}\n${text}`;
  const lineEnd = `${top}\n`.indexOf("\n", end);
  return `${top.slice(0, lineEnd)}\n${line}${top.slice(lineEnd)}${runs}`;
}
