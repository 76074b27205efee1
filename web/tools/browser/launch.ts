// Starts the machine's own Chromium or Firefox. CHROMIUM and FIREFOX may give their paths.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import puppeteer, { type Browser } from "puppeteer-core";

export type BrowserName = "chromium" | "firefox";

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "croupier-page-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const DOWNLOADS: string = temporaryFolder();

function find(setting: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path =
    process.env[setting] ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`install ${names[0]}, or give its path in ${setting}`);
  return path;
}

export function launch(name: BrowserName): Promise<Browser> {
  const patience = { timeout: 120_000, protocolTimeout: 600_000 };
  if (name === "firefox") {
    return puppeteer.launch({
      ...patience,
      browser: "firefox",
      executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
      extraPrefsFirefox: {
        "browser.download.dir": DOWNLOADS,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": false,
      },
    });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  // Chromium's sandbox refuses to start as root.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({
    ...patience,
    executablePath: find("CHROMIUM", ["chromium", "google-chrome"]),
    args,
  });
}
