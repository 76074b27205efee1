// The page's addresses. They are promised: a link that works today must work in every later release.

import type { Parameter, Question, View } from "../generated/core";

export const TABS = ["ask", "plan", "check", "judge"] as const;
export type Tab = (typeof TABS)[number];

export interface PlanFile {
  name: string;
  text: string;
}

export interface Asked extends Question {
  view: View;
}

export const FIRST_QUESTION: Asked = {
  texts: ["4d6kh3"],
  parameters: [],
  explodeDepth: "",
  wheel: "",
  view: "usual",
};
const VIEWS: View[] = ["exactly", "at-least", "at-most"];

export interface Link {
  tab?: Tab;
  question?: Asked;
  plan?: PlanFile;
  /** Of a plan that this browser keeps. */
  planId?: string;
}

/** Of a text that is nothing but a link to a question or a plan, in any copy of the page. */
export function hashIn(text: string): string | undefined {
  return text.trim().match(/^[^\s#]*(#(ask|plan)=\S*)$/)?.[1];
}

/** A `+` stays a plus, and a `%` that starts no escape stays too, as in `d%+5`. */
function decode(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    const bytes = Uint8Array.from(escapes.slice(1).split("%"), (hex) => Number.parseInt(hex, 16));
    return new TextDecoder().decode(bytes);
  });
}

/** Chat programs end a link at brackets, stars and quotes, which `encodeURIComponent` leaves. */
function encode(text: string): string {
  const whole = new TextDecoder().decode(new TextEncoder().encode(text));
  return encodeURIComponent(whole).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

function parameter(setting: string): Parameter {
  const [name = "", ...values] = setting.split("=");
  return { name: name.trim(), values: values.join("=") };
}

export function readLink(hash: string): Link {
  const fields = hash.slice(1).split("&");
  const all = (key: string): string[] =>
    fields
      .filter((field) => field.startsWith(`${key}=`))
      .map((field) => decode(field.slice(key.length + 1)).replace(/\r\n?/g, "\n"));
  const [texts, [plan]] = [all("ask"), all("plan")];
  if (plan !== undefined) return { tab: "plan", plan: { name: all("name")[0] || "plan", text: plan } };
  if (texts.length === 0) return { tab: TABS.find((tab) => tab === fields[0]), planId: all("open")[0] };
  const [explodeDepth = "", wheel = ""] = [all("depth")[0], all("wheel")[0]];
  const view = VIEWS.find((view) => view === all("view")[0]) ?? "usual";
  return {
    tab: "ask",
    question: { texts, parameters: all("set").map(parameter), explodeDepth, wheel, view },
  };
}

export function questionLink({ texts, parameters, explodeDepth, wheel, view }: Asked): string {
  const fields = [
    ...texts.map((text) => `ask=${encode(text)}`),
    ...parameters.map(({ name, values }) => `set=${encode(name)}=${encode(values)}`),
    explodeDepth && `depth=${encode(explodeDepth)}`,
    wheel && `wheel=${encode(wheel)}`,
    view !== "usual" && `view=${view}`,
  ];
  return `#${fields.filter(Boolean).join("&")}`;
}

export function planLink({ name, text }: PlanFile): string {
  return `#plan=${encode(text)}&name=${encode(name)}`;
}
