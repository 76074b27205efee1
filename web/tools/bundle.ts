// Puts the screen, the worker, the manual and the compiled core into one HTML file.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";
import { type BuildOptions, buildSync } from "esbuild";
import { toText } from "../src/core/base85";
import { chapters, recipes } from "./manual";
import { PAGE } from "./paths";

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox115", "safari16.4"],
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

const script = bundle("src/main.tsx", {
  loader: { ".css": "text" },
  define: {
    WORKER: JSON.stringify(bundle("src/core/worker.ts")),
    CHAPTERS: JSON.stringify(chapters()),
    RECIPES: JSON.stringify(recipes()),
  },
});

const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
];

const parts: Record<string, string> = {
  policy: policy.join("; "),
  style: bundle("src/style.css"),
  // Zopfli's gzip is a twentieth smaller than zlib's.
  core: toText(await zopfli.gzipAsync(readFileSync("generated/core_bg.wasm"), { numiterations: 5 })),
  script,
};
const page = readFileSync("src/index.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (mark, name: string) => parts[name] ?? mark,
);
writeFileSync(PAGE, page);
console.log(`Wrote ${PAGE}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
