// Where things are. Every tool and test is run from the folder `web`.

import { resolve } from "node:path";

export const ROOT: string = resolve("..");
export const PAGE: string = resolve(ROOT, "target/croupier.html");
export const COMMAND: string = resolve(ROOT, process.env.CROUPIER ?? "target/release/croupier");
