// Drives WebKitGTK through its WebDriver, on loopback. Puppeteer doesn't speak to it.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE } from "./visit";

export class WebKit {
  private constructor(
    private driver: ChildProcess,
    private url: string,
  ) {}

  static async launch(): Promise<WebKit> {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), "close");
    // Its own group, so that the display and the browser end with it.
    const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
      stdio: "ignore",
      detached: true,
    });
    const webkit = new WebKit(driver, `http://127.0.0.1:${port}/session`);
    try {
      const session = await until("WebKit's driver", () =>
        webkit.#send<{ sessionId: string }>("", { capabilities: {} }).catch(() => undefined),
      );
      webkit.url += `/${session.sessionId}`;
      return webkit;
    } catch (error) {
      webkit.close();
      throw error;
    }
  }

  close(): void {
    if (this.driver.pid) process.kill(-this.driver.pid);
  }

  async open(url: string): Promise<void> {
    await this.#send("/url", { url });
  }

  /** Calls `work` in the page. */
  run<Inputs extends unknown[], Value>(
    work: (...inputs: Inputs) => Value,
    ...args: Inputs
  ): Promise<Awaited<Value>> {
    return this.#send("/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  async click(words: string): Promise<void> {
    const press = (words: string): boolean => {
      const buttons = [...document.querySelectorAll<HTMLElement>("button:enabled")];
      const button = buttons.find((button) => button.offsetParent && button.textContent?.startsWith(words));
      button?.click();
      return button !== undefined;
    };
    await until(words, () => this.run(press, words));
  }

  async sees(words: RegExp, selector: string): Promise<void> {
    const text = (selector: string): string => document.querySelector(selector)?.textContent ?? "";
    await until(`${words} in ${selector}`, async () => words.test(await this.run(text, selector)));
  }

  /** Clicks a button, and gives the bytes that it saves. */
  async download(button: string): Promise<Buffer> {
    await this.run(() => {
      document.body.dataset.saved = "";
      const urlOf = URL.createObjectURL;
      URL.createObjectURL = (blob): string => {
        const reader = new FileReader();
        reader.onload = (): string => (document.body.dataset.saved = String(reader.result));
        reader.readAsDataURL(blob as Blob);
        return urlOf(blob);
      };
      // The driver has no way to answer a question of where to save it.
      HTMLAnchorElement.prototype.click = (): void => undefined;
    });
    await this.click(button);
    const url = await until("a download", () => this.run(() => document.body.dataset.saved));
    return Buffer.from(url.split(",")[1] ?? "", "base64");
  }

  async pick(input: string, name: string, bytes: Buffer): Promise<void> {
    const give = (input: string, name: string, bytes: number[]): boolean => {
      const [field, files] = [
        document.querySelector<HTMLInputElement>(`input[name="${input}"]`),
        new DataTransfer(),
      ];
      files.items.add(new File([Uint8Array.from(bytes)], name));
      return (
        field !== null && Object.assign(field, { files: files.files }).dispatchEvent(new Event("change"))
      );
    };
    await until(input, () => this.run(give, input, name, [...bytes]));
  }

  async #send<Value>(path: string, body: object): Promise<Value> {
    const response = await fetch(this.url + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error} ${value.message}`);
    return value;
  }
}

async function until<Value>(what: string, look: () => Promise<Value | undefined>): Promise<Value> {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`waited in vain for ${what}`);
}
