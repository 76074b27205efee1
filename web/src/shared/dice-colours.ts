// Colours for the dice language. They only tell its sorts of word apart: the core alone reads a text.

import { StreamLanguage } from "@codemirror/language";

const SORTS: [RegExp, string][] = [
  [/^#.*/, "comment"],
  [/^("[^"]*"?|'[^']*'?)/, "string"],
  [/^(\d*d(\d\w*|%|F\b|(?=[{(]))|(spin|cards)\b)/i, "atom"],
  [/^\d[\d_.]*%?/, "number"],
  [/^(if|then|else|and|or|not|in|def|given)\b/, "keyword"],
  [/^\w+/, "variableName"],
];

export const diceColours: StreamLanguage<unknown> = StreamLanguage.define({
  token(stream) {
    const sort = SORTS.find(([pattern]) => stream.match(pattern));
    if (!sort) stream.next();
    return sort?.[1] ?? null;
  },
});
