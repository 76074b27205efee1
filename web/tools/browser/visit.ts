// One visit to the page, in a browser that has never seen it, and the things that a user does there.

import { existsSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Browser, ElementHandle, Page } from "puppeteer-core";
import { PAGE } from "../paths";
import { DOWNLOADS, temporaryFolder } from "./launch";

export const FROM_DISK: string = pathToFileURL(PAGE).href;
export const PATIENCE: number = 1000 * Number(process.env.PATIENCE ?? 120);

export class Visit {
  /** Uncaught errors, and all that the content security policy refused. */
  readonly errors: string[] = [];
  readonly requests: string[] = [];

  private constructor(
    readonly page: Page,
    readonly address: string,
  ) {}

  static async begin(browser: Browser, address: string = FROM_DISK): Promise<Visit> {
    const isChromium = (await browser.version()).includes("Chrom");
    const context = await browser.createBrowserContext(
      isChromium ? { downloadBehavior: { policy: "allow", downloadPath: DOWNLOADS } } : {},
    );
    return Visit.#inTab(await context.newPage(), address);
  }

  /** Another tab of the same browser. */
  async beside(): Promise<Visit> {
    return Visit.#inTab(await this.page.browserContext().newPage(), this.address);
  }

  static async #inTab(page: Page, address: string): Promise<Visit> {
    const visit = new Visit(page, address);
    visit.page.setDefaultTimeout(PATIENCE);
    visit.page.on("pageerror", (error) => visit.errors.push(String(error)));
    visit.page.on("console", (message) => message.type() === "error" && visit.errors.push(message.text()));
    visit.page.on("request", (request) => visit.requests.push(request.url()));
    await visit.page.setViewport({ width: 1280, height: 800 });
    return visit;
  }

  end(): Promise<void> {
    return this.page.browserContext().close();
  }

  async open(hash = ""): Promise<void> {
    await this.page.goto(this.address + hash);
  }

  /** Waits for a shown element of the `selector` whose words, or whose label's, start with `words`. */
  async find(selector: string, words: string): Promise<ElementHandle<HTMLElement>> {
    const search = (selector: string, words: string): HTMLElement | undefined => {
      const within = document.querySelector("dialog") ?? document;
      const shown = [...within.querySelectorAll<HTMLInputElement>(selector)].filter((element) =>
        element.checkVisibility(),
      );
      const name = (element: HTMLInputElement): string =>
        (element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).textContent ?? "").trim();
      return (
        shown.find((element) => name(element) === words) ??
        shown.find((element) => name(element).startsWith(words))
      );
    };
    const found = this.page.waitForFunction(search, { polling: 20 }, selector, words);
    return (await found.catch(() => this.#giveUp(`${selector} "${words}"`))) as ElementHandle<HTMLElement>;
  }

  async click(words: string): Promise<void> {
    // An answer that arrives may move the control, so it isn't clicked by its place on the screen.
    const press = (control: HTMLElement): boolean => {
      if (!control.isConnected || control.matches(":disabled")) return false;
      control.focus();
      control.click();
      return true;
    };
    const controls = "button:enabled, summary, [type=radio], [type=checkbox]";
    await this.#until(async () => (await this.find(controls, words)).evaluate(press), `a click on ${words}`);
  }

  /** Replaces the text of a field or an editor, as pasting does. */
  async write(label: string, text: string): Promise<void> {
    const field = await this.find("input, textarea, .cm-content", label);
    await field.focus();
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press("a");
    await this.page.keyboard.up("Control");
    await this.page.keyboard.press("Backspace");
    await field.evaluate((field, text) => {
      if (!field.isContentEditable) return document.execCommand("insertText", false, text);
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      return field.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    }, text);
  }

  /** Drops files in the middle of the tab's top. */
  async drop(...files: string[]): Promise<void> {
    const [session, data] = [await this.page.createCDPSession(), { items: [], files, dragOperationsMask: 1 }];
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 640, y: 95, data });
    }
  }

  async choose(label: string, value: string): Promise<void> {
    await (await this.find("select", label)).select(value);
  }

  async pick(name: string, ...paths: string[]): Promise<void> {
    await (await this.page.waitForSelector(`input[name="${name}"]`))?.uploadFile(...paths);
  }

  /** The words that are shown in the first element of the `selector`, with those of a report in it. */
  text(selector = "main"): Promise<string> {
    return this.page.evaluate((selector) => {
      const element = document.querySelector<HTMLElement>(selector);
      const reports = [...(element?.querySelectorAll(".report") ?? [])].filter((report) =>
        report.checkVisibility(),
      );
      const parts = [element, ...reports.map((report) => report.shadowRoot?.querySelector("body"))];
      // biome-ignore-start lint/performance/useDomNodeTextContent: only what is shown counts.
      return parts
        .map((part) => part?.innerText ?? "")
        .join(" ")
        .replace(/\s+/g, " ");
      // biome-ignore-end lint/performance/useDomNodeTextContent: as above.
    }, selector);
  }

  /** Waits until the words are shown. */
  async sees(words: string | RegExp, selector = "main"): Promise<void> {
    const isIn = (text: string): boolean =>
      typeof words === "string" ? text.includes(words) : words.test(text);
    await this.#until(async () => isIn(await this.text(selector)), `${words} in ${selector}`);
  }

  /** Clicks a button, and gives the path of the file that it saves. */
  async download(button: string): Promise<string> {
    await this.click(button);
    const finished = (): string | undefined => {
      const [name, ...others] = readdirSync(DOWNLOADS);
      const path = join(DOWNLOADS, name ?? "none");
      const isWhole = others.length === 0 && !/\.(crdownload|part)$|^\./.test(name ?? "");
      return isWhole && existsSync(path) && statSync(path).size > 0 ? name : undefined;
    };
    await this.#until(async () => finished() !== undefined, `a download from ${button}`);
    const [name = ""] = readdirSync(DOWNLOADS);
    const path = join(temporaryFolder(), name);
    renameSync(join(DOWNLOADS, name), path);
    return path;
  }

  async #until(holds: () => Promise<boolean>, what: string): Promise<void> {
    for (const end = Date.now() + PATIENCE; !(await holds()); await sleep(30)) {
      if (Date.now() > end) await this.#giveUp(what);
    }
  }

  async #giveUp(what: string): Promise<never> {
    throw new Error(
      `waited in vain for ${what}. The page says: ${(await this.text("body")).slice(0, 3000)} ${this.errors}`,
    );
  }
}
