// What every test file has: its browsers, a server on loopback, and a test that watches the network.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import type { Browser } from "puppeteer-core";
import { type BrowserName, launch } from "../tools/browser/launch";
import { FROM_DISK, Visit } from "../tools/browser/visit";
import { PAGE } from "../tools/paths";

export interface Where {
  browser: BrowserName;
  from: "disk" | "server";
}

export const CHROMIUM: Where[] = [{ browser: "chromium", from: "disk" }];
export const SERVED: Where[] = [{ browser: "chromium", from: "server" }];
export const EVERYWHERE: Where[] = [
  ...CHROMIUM,
  ...SERVED,
  { browser: "firefox", from: "disk" },
  { browser: "firefox", from: "server" },
];

/** The paths that the server was asked for. */
export const served: string[] = [];
const server = createServer((request, response) => {
  served.push(request.url ?? "");
  response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(PAGE));
}).listen(0, "127.0.0.1");
await once(server, "listening");
export const SERVER = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const browsers: Partial<Record<BrowserName, Browser>> = {};
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  server.close();
});

/** It also fails if the page throws an error, or asks for anything but itself. */
export function pageTest(claim: string, places: Where[], body: (visit: Visit) => Promise<void>): void {
  for (const { browser, from } of places) {
    test(`${claim} (${browser}, from a ${from})`, async () => {
      browsers[browser] ??= await launch(browser);
      const visit = await Visit.begin(
        browsers[browser],
        from === "disk" ? FROM_DISK : `${SERVER}/croupier.html`,
      );
      served.length = 0;
      try {
        await body(visit);
        assert.deepEqual(visit.errors, []);
        const isOwn = (url: string): boolean =>
          /^(blob|data):/.test(url) || url.split("#")[0] === visit.address;
        assert.deepEqual(
          visit.requests.filter((url) => !isOwn(url)),
          [],
        );
        assert.deepEqual(
          served.filter((path) => path !== "/croupier.html"),
          [],
        );
      } finally {
        await visit.end();
      }
    });
  }
}
