import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { temporaryFolder } from "../tools/browser/launch";
import { croupier, planLink, shipped } from "../tools/browser/scenes";
import { PAGE, ROOT } from "../tools/paths";
import { pageTest, type Where } from "./setting";

const PLACES: Where[] = [
  { browser: "chromium", from: "disk" },
  { browser: "firefox", from: "server" },
];

function files(folder: string): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  );
}

for (const file of readdirSync(join(ROOT, "experiments"))) {
  const name = file.replace(".toml", "");
  pageTest(`the zip of ${name} has the command's bytes, and is verified`, PLACES, async (visit) => {
    const [folder, text] = [temporaryFolder(), shipped(name).replace(", 1e10", "")];
    await visit.open(planLink(text, name));
    await visit.click("Run");
    const zip = await visit.download("Download");
    assert.match(croupier(folder, "verify", zip), /^verified/);

    writeFileSync(join(folder, file), text);
    croupier(folder, "run", file, "--quiet");
    execFileSync("unzip", ["-q", zip], { cwd: folder });
    const [ours, theirs] = [files(join(folder, name)), files(join(folder, "output", name))];
    assert.deepEqual(Object.keys(ours), Object.keys(theirs));
    assert.deepEqual(
      Object.keys(ours).filter((file) => ours[file] !== theirs[file]),
      [],
    );
  });
}

test("the page is at most 3.5 MB", () => {
  assert.ok(statSync(PAGE).size <= 3.5e6, `it has ${statSync(PAGE).size} bytes`);
});
