// Shows a `report.html` that the core has just written, with its own styles kept apart from the page's.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import plots from "./plots.css";
import theme from "./report.css";

export function Report({ html }: { html: string }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = host.current as HTMLDivElement;
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    const { head, body } = new DOMParser().parseFromString(html, "text/html");
    // The page has a `main` of its own.
    const main = body.querySelector("main");
    main?.replaceWith(...main.childNodes);
    body.querySelector("nav")?.setAttribute("aria-label", "Parts of the report");
    for (const table of body.querySelectorAll<HTMLElement>(".scroll")) table.tabIndex = 0;
    for (const cell of body.querySelectorAll("th:empty")) cell.replaceWith(document.createElement("td"));
    // The address is for links to questions and plans.
    body.onclick = (event) => {
      const part = (event.target as Element).closest("a")?.getAttribute("href");
      if (!part) return;
      event.preventDefault();
      root.getElementById(part.slice(1))?.scrollIntoView();
    };
    const style = Object.assign(document.createElement("style"), { textContent: theme + plots });
    root.replaceChildren(...head.querySelectorAll("style"), style, body);
  }, [html]);
  return <div class="report" ref={host} />;
}
