// Node.js takes this in place of index.ts, since it cannot fetch a file.

import { readFile } from "node:fs/promises";
import { files } from "./library.js";

files.read = async (address) => new Uint8Array(await readFile(address));

export * from "./index.js";
