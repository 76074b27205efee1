import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { temporaryFolder } from "../tools/browser/launch";
import { croupier, planLink, shipped } from "../tools/browser/scenes";
import { FROM_DISK } from "../tools/browser/visit";
import { WebKit } from "../tools/browser/webkit";
import { PAGE, ROOT } from "../tools/paths";
import { pageTest, SERVER, type Where } from "./setting";

const PLACES: Where[] = [
  { browser: "chromium", from: "disk" },
  { browser: "firefox", from: "server" },
];

function files(folder: string): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  );
}

function assertIsAsTheCommands(zip: string, name: string, text: string): void {
  const folder = temporaryFolder();
  assert.match(croupier(folder, "verify", zip), /^verified/);
  writeFileSync(join(folder, `${name}.toml`), text);
  croupier(folder, "run", `${name}.toml`, "--quiet");
  execFileSync("unzip", ["-q", zip], { cwd: folder });
  const [ours, theirs] = [files(join(folder, name)), files(join(folder, "output", name))];
  assert.deepEqual(Object.keys(ours), Object.keys(theirs));
  assert.deepEqual(
    Object.keys(ours).filter((file) => ours[file] !== theirs[file]),
    [],
  );
}

let launched: Promise<WebKit> | undefined;
after(async () => (await launched)?.close());

async function inWebKit(address: string): Promise<WebKit> {
  launched ??= WebKit.launch();
  const webkit = await launched;
  await webkit.open("about:blank");
  await webkit.open(address);
  return webkit;
}

for (const file of readdirSync(join(ROOT, "experiments"))) {
  const name = file.replace(".toml", "");
  const [claim, text] = [`the zip of ${name} has the command's bytes`, shipped(name).replace(", 1e10", "")];
  pageTest(claim, PLACES, async (visit) => {
    await visit.open(planLink(text, name));
    await visit.click("Run");
    assertIsAsTheCommands(await visit.download("Download"), name, text);
  });
  test(`${claim} (webkit, from a server)`, async () => {
    const [webkit, zip] = [
      await inWebKit(`${SERVER}/${planLink(text, name)}`),
      join(temporaryFolder(), "a.zip"),
    ];
    await webkit.click("Run");
    writeFileSync(zip, await webkit.download("Download"));
    assertIsAsTheCommands(zip, name, text);
  });
}

test("each tab does its job (webkit, from a disk)", async () => {
  const webkit = await inWebKit(`${FROM_DISK}#ask=d20%2B5>=15`);
  await webkit.sees(/55\.00%/, ".headlines");
  await webkit.click("Plan");
  await webkit.click("Two dice");
  await webkit.click("Run");
  const zip = await webkit.download("Download");
  await webkit.click("Judge");
  await webkit.sees(/stray this far/, "#judge");
  await webkit.click("Check");
  await webkit.pick("hand-ins", "two-dice.zip", zip);
  await webkit.sees(/1 of 1 pass/, "#check");
});

test("the page is under 4 MB", () => {
  assert.ok(statSync(PAGE).size < 4e6, `it has ${statSync(PAGE).size} bytes`);
});
