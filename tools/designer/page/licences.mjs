import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The notices that the bundled packages ask to travel with their code.
 * @param {string[]} inputs */
export function licences(inputs) {
  const folders = inputs.flatMap(
    (path) => path.match(/^(.*\/)?node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[sc]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    return `==== ${folder.replace("node_modules/", "")}\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
  return Buffer.from(notices.join("\n\n"));
}
