// Saves each scene, or those that are named, to target/screenshots: on a phone and a desktop, light and dark.

import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./browser/launch";
import { SCENES } from "./browser/scenes";
import { Visit } from "./browser/visit";
import { ROOT } from "./paths";

const [folder, named] = [`${ROOT}/target/screenshots`, process.argv.slice(2)];
mkdirSync(folder, { recursive: true });
const browser = await launch("chromium");
try {
  for (const [name, play] of Object.entries(SCENES)) {
    if (named.length > 0 && !named.includes(name)) continue;
    const visit = await Visit.begin(browser);
    await play(visit);
    for (const width of [1280, 360]) {
      await visit.page.setViewport({ width, height: width === 360 ? 740 : 800 });
      // The chart is drawn again for the new width.
      await sleep(1000);
      for (const scheme of ["light", "dark"]) {
        await visit.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
        await visit.page.screenshot({ path: `${folder}/${name}-${width}-${scheme}.png` });
      }
    }
    await visit.end();
  }
} finally {
  await browser.close();
}
