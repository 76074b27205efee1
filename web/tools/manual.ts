// Makes the page's help and recipes from the manual, so that there is one text.

import { readFileSync } from "node:fs";
import { lexer, Marked, type Tokens } from "marked";
import type { Chapter, Recipe } from "../src/shared/manual";
import { ROOT } from "./paths";

/** Each chapter's file, and its sections where not all of them are about what the page does. */
const CHAPTERS: Record<string, string[] | undefined> = {
  page: undefined,
  notation: undefined,
  plans: undefined,
  games: undefined,
  teachers: ["Plans that students write", "Accident or forgery", "What it proves"],
  judging: ["What a verdict is worth", "Lists", "Counts"],
  statistics: undefined,
  "language-reference": undefined,
};
const NAMES: string[] = Object.keys(CHAPTERS);

/** The manual puts what only the command has between these marks. */
const OF_THE_COMMAND = /<!--command-->.*?<!--\/command-->|^```console\n.*?^```$/gms;
const OF_A_SHELL = /`(croupier |npm |cargo |--[a-z])| --[a-z]|\bshell\b|exit status/i;

function source(name: string): string {
  const [title = "", ...sections] = readFileSync(`${ROOT}/docs/${name}.md`, "utf8").split(/^(?=## )/m);
  const wanted = CHAPTERS[name];
  const kept = sections.filter((section) => wanted?.some((one) => section.startsWith(`## ${one}\n`)) ?? true);
  if (wanted && kept.length !== wanted.length) throw new Error(`docs/${name}.md lacks one of ${wanted}`);
  const text = [wanted ? `${title.split("\n")[0]}\n` : title, ...kept].join("").replace(OF_THE_COMMAND, "");
  const line = text.split("\n").find((line) => OF_A_SHELL.test(line));
  if (line) throw new Error(`the page's help would speak of the command, in docs/${name}.md: ${line}`);
  return text;
}

function anchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

function chapter(name: string): Chapter {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }: Tokens.Heading): string {
        return depth === 1
          ? ""
          : `<h${depth + 1} id="help-${anchor(text)}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
      // A link to anything that the page doesn't hold stays as its words.
      link({ href, tokens }: Tokens.Link): string {
        const [file, part = ""] = href.split("#");
        const [to, words] = [file ? file.replace(/\.md$/, "") : name, this.parser.parseInline(tokens)];
        return NAMES.includes(to)
          ? `<a href="#" data-chapter="${to}" data-part="${part}">${words}</a>`
          : words;
      },
      image: (): string => "",
    },
  });
  const html = marked.parse(source(name), { async: false });
  return {
    name,
    title: source(name).match(/^# (.*)/)?.[1] ?? name,
    // What may scroll must be within the keyboard's reach.
    html: html.replace(/<(pre|table)>/g, '<$1 tabindex="0">').replace(/<th>(<\/th>)/g, "<td></td>"),
  };
}

export function chapters(): Chapter[] {
  return NAMES.map(chapter);
}

export function recipes(): Recipe[] {
  const section = source("notation").match(/^## Recipes\n(.*?)^## /ms)?.[1] ?? "";
  const tables = lexer(section).filter((token): token is Tokens.Table => token.type === "table");
  const rows = tables.flatMap((table) => table.rows);
  if (rows.length === 0) throw new Error("docs/notation.md has no table under its heading Recipes");
  return rows.map(([question, cell]) => {
    const code = cell?.tokens.find((token): token is Tokens.Codespan => token.type === "codespan");
    if (!question || !code) throw new Error(`the recipe "${question?.text}" has no text in backticks`);
    return { question: question.text.replaceAll("`", ""), text: code.text };
  });
}
