import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { hosts, native, sourceFolder, test } from "./hosts";

const golden = readFileSync(join(sourceFolder, "tests/golden/hashes.txt"), "utf8")
  .trim()
  .split("\n");
const scripts = Object.fromEntries(
  ["examples", "tests/golden/scripts"].flatMap((folder) =>
    readdirSync(join(sourceFolder, folder))
      .filter((name) => name.endsWith(".noise"))
      .map((name) => [
        basename(name, ".noise"),
        readFileSync(join(sourceFolder, folder, name), "utf8"),
      ]),
  ),
);

for (const host of ["Node.js", "a page"] as const) {
  for (const backend of ["scalar", "simd", "jit"]) {
    test(`${backend} meets the golden hashes in ${host}`, async ({ run }) => {
      const lines = await run<string[]>(host, "golden.ts", "goldenLines", [scripts, backend]);
      expect(lines.toSorted()).toEqual(golden.toSorted());
    });
  }

  for (const count of [100, 2000]) {
    test(`${count} random scripts give a native noisec's bits in ${host}${count > 100 ? " @slow" : ""}`, async ({
      run,
    }) => {
      const cases = JSON.parse(`${native("web_cases", `${count}`)}`);
      expect(await run(host, "random.ts", "randomFaults", cases)).toEqual({
        checked: count,
        faults: [],
      });
    });
  }
}

// A worker has less stack than a page.
for (const host of hosts.filter((each) => each !== "a page")) {
  test(`hostile scripts are refused or run in ${host} @slow`, async ({ run }) => {
    const cases = JSON.parse(`${native("web_cases", "hostile")}`);
    expect(cases.length).toBeGreaterThan(50);
    expect(await run(host, "hostile.ts", "hostileFaults", cases)).toEqual([]);
  });
}
