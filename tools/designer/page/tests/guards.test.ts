import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { createServer, type OutgoingHttpHeaders, request } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./designer";
import { noisec, type Server } from "./server";

interface Answer {
  status: number;
  body: string;
  location: string | undefined;
}

/** A GET, or with a body a POST. */
function send(
  url: string,
  body?: object | string,
  headers: OutgoingHttpHeaders = {},
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const sent = request(
      url,
      { method: body ? "POST" : "GET", headers, agent: false },
      async (answer) => {
        const body = Buffer.concat(await answer.toArray()).toString();
        resolve({ status: answer.statusCode ?? 0, body, location: answer.headers.location });
      },
    );
    const isJson = typeof body === "object" && !Buffer.isBuffer(body);
    sent.on("error", reject).end(isJson ? JSON.stringify(body) : body);
  });
}

const json = { "Content-Type": "application/json" };
const small = { lane: "a", turn: 1, text: "simplex()", size: [8, 1, 8], start: [0, 0, 0], step: 1 };

function frame(server: Server, differences: object): Promise<Answer> {
  return send(`${server.url}api/frame`, { ...small, ...differences }, json);
}

function refusal(status: number, cause: string): Record<string, unknown> {
  return { status, body: expect.stringContaining(cause) };
}

test("it listens on 127.0.0.1 alone, and shares its port with no other", async ({ server }) => {
  await server.start("x");
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
  const { port } = new URL(server.url);
  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter(existsSync)
    .map((file) => readFileSync(file, "utf8"));
  const listeners = tables.join("").match(new RegExp(`\\w+(?=:${hex} \\S+ 0A )`, "g"));
  expect(listeners).toEqual(["0100007F"]);

  const second = spawnSync(
    noisec,
    ["designer", server.path("world.noise"), "--no-browser", "--port", port],
    { timeout: 30_000 },
  );
  expect([second.status, `${second.stderr}`]).toEqual([
    1,
    expect.stringContaining("cannot listen"),
  ]);

  const earlier = server.url;
  await server.stop();
  await server.start("x", ["--no-browser", "--port", port]);
  expect(await send(earlier)).toMatchObject(refusal(403, "token"));
});

test("every request needs the token, its own Host and its own Origin", async ({ server }) => {
  await server.start("x");
  const { origin, port } = new URL(server.url);
  const wrong = server.url.replace(/.\/$/, "g/");
  const save = { text: "y", expected: "x" };
  for (const root of [`${origin}/`, wrong]) {
    for (const path of ["", "main.js"])
      expect(await send(root + path)).toMatchObject(refusal(403, "token"));
    expect(await send(`${root}api/save`, save)).toMatchObject(refusal(403, "token"));
  }
  for (const host of [`designer.invalid:${port}`, "127.0.0.1", `127.0.0.1:${port}.invalid`]) {
    expect(await send(server.url, undefined, { Host: host })).toMatchObject(refusal(403, "Host"));
  }
  for (const other of ["null", "http://designer.invalid", `${origin}0`]) {
    expect(await send(`${server.url}api/save`, save, { Origin: other })).toMatchObject(
      refusal(403, "Origin"),
    );
  }
  expect(`${server.read()}`).toBe("x");
  const own = { Host: `localhost:${port}`, Origin: `http://localhost:${port}` };
  expect((await send(`${server.url}api/save`, save, own)).status).toBe(200);
  expect(`${server.read()}`).toBe("y");
});

test("another page can neither save nor frame it, even with the token", async ({
  server,
  page,
}) => {
  await server.start("x");
  const other = createServer((_, answer) =>
    answer.end(`<!doctype html><iframe src="${server.url}"></iframe>`),
  );
  await once(other.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${(other.address() as AddressInfo).port}/`);
  expect(page.frames().map((each) => each.url())).not.toContain(server.url);
  const body = JSON.stringify({ text: "y", expected: "x" });
  await page.evaluate(
    ([url, body]) =>
      fetch(`${url}api/save`, { method: "POST", mode: "no-cors", body }).catch(() => {}),
    [server.url, body],
  );
  other.close();
  expect(`${server.read()}`).toBe("x");
});

test("the browser is started with an address that works once", async ({ server }) => {
  server.write("../browser", '#!/bin/sh\nprintf %s "$1" >../part && mv ../part ../address\n');
  chmodSync(server.path("../browser"), 0o755);
  await server.start("x", [], { ...process.env, BROWSER: server.path("../browser") });
  await expect.poll(() => existsSync(server.path("../address"))).toBe(true);
  const [address, root] = [`${server.read("../address")}`, new URL(server.url).pathname];
  expect(address).not.toContain(root);
  expect(await send(address)).toMatchObject({ status: 303, location: root });
  expect((await send(address)).status).toBe(403);
});

test("it reads only within the script's folder", async ({ server }) => {
  server.write("../secret.noise", "let secret = 1");
  server.write("parts/inner.noise", "let open = 1");
  symlinkSync("../secret.noise", server.path("link.noise"));
  symlinkSync("..", server.path("up"));
  spawnSync("mkfifo", [server.path("pipe.noise")]);
  await server.start("x");
  const importing = (path: string) => frame(server, { text: `import "${path}" as m; x` });

  expect((await importing("parts/../parts/inner.noise")).status).toBe(200);
  const outside = [
    "../secret.noise",
    "../none.noise",
    server.path("../secret.noise"),
    "link.noise",
    "up/secret.noise",
    "none/../up/secret.noise",
  ];
  for (const path of outside) {
    expect(await importing(path), path).toMatchObject(refusal(422, "outside the import folders"));
  }
  expect(await importing("pipe.noise")).toMatchObject(refusal(422, "not a regular file"));
  for (const path of ["world.noise", "parts/inner.noise"])
    expect((await send(server.url + path)).status).toBe(404);
});

test("it takes import folders and limits", async ({ server }) => {
  server.write("../shared/a.noise", "let v = 1");
  server.write("../shared/long.noise", " ".repeat(101));
  const options = ["--no-browser", "--import-folder", "../shared", "--limit", "source_bytes=100"];
  await server.start("x", options);
  const importing = (name: string) => frame(server, { text: `import "../shared/${name}"; x` });
  expect((await importing("a.noise")).status).toBe(200);
  expect(await importing("long.noise")).toMatchObject(refusal(422, "source_bytes = 100"));
});

test("a save keeps any encoding, and loses nothing", async ({ server }) => {
  await server.start("x");
  const save = (text: string, expected: string) =>
    send(`${server.url}api/save`, { text, expected });
  const wide = (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const manners: [string, (text: string) => Buffer][] = [
    ["# é 山 🌋\nx", wide],
    ["# é 山 🌋\nx", (text) => wide(text).swap16()],
    ["# é\nx", (text) => Buffer.from(text.replaceAll("\n", "\r"))],
    ["# \xed\xa0\x80\nx", (text) => Buffer.from(text, "latin1")],
    ["# \xe9 \x93\xb0\xff\nx", (text) => Buffer.from(text, "latin1")],
  ];
  let edited = "";
  for (const [text, encode] of manners) {
    server.write("world.noise", encode(text));
    expect(JSON.parse((await send(`${server.url}api/disk`, {})).body).text).toBe(text);
    edited = `${text} + 1 # ü\n`;
    expect((await save(edited, text)).status).toBe(200);
    expect(server.read()).toEqual(encode(edited));
  }
  expect(await save(`${edited}# 山`, edited)).toMatchObject(refusal(422, "only Latin-1"));
  expect(server.read()).toEqual(Buffer.from(edited, "latin1"));
});

test("an import in any encoding is handed on as text", async ({ server }) => {
  await server.start("x");
  const module = "# ü ° ü\r\nlet v = 1";
  for (const bytes of [Buffer.from(module, "latin1"), Buffer.from(`\ufeff${module}`, "utf16le")]) {
    server.write("m.noise", bytes);
    const answer = await send(`${server.url}api/analyze`, {
      ...small,
      text: 'import "m.noise"\nm.v',
    });
    const { imports, outline } = JSON.parse(answer.body);
    expect(imports[0].text).toBe("# ü ° ü\nlet v = 1");
    expect(outline.definitions[0].help.paragraphs).toContain("ü ° ü");
  }
});

test("a dropped file stays among the kept files, whatever its name", async ({ server }) => {
  await server.start("x");
  const png = server.rendered("png", "--size 4x4");
  const drop = (heading: object, bytes = png) =>
    send(
      `${server.url}api/drop`,
      Buffer.concat([Buffer.from(`${JSON.stringify(heading)}\n`), bytes]),
    );
  expect((await drop({ name: "../../../../../up", file: "a.png" })).status).toBeGreaterThanOrEqual(
    400,
  );
  expect(await drop({ name: "mask", file: "a.png" }, Buffer.from("words"))).toMatchObject({
    status: 422,
  });
  expect((await drop({ name: "mask", file: "../../../../../a.png" })).status).toBe(200);
  const { dropped } = JSON.parse((await send(`${server.url}api/disk`, {})).body);
  expect(resolve(dropped.mask).startsWith(server.path("../state/noisec/designer/"))).toBe(true);
  expect(readdirSync(server.path("..")).sort()).toEqual(["it's here", "rendered.png", "state"]);
});

test("it writes only its script, and never over a change that it has not seen", async ({
  server,
}) => {
  server.write("../other.noise", "x");
  await server.start("x");
  const save = (body: object) => send(`${server.url}api/save`, body);
  expect(await save({ text: "y", expected: "z" })).toMatchObject(refusal(409, "changed on disk"));
  expect(await save({ text: "y", expected: null })).toMatchObject(refusal(409, "changed on disk"));

  rmSync(server.path("world.noise"));
  symlinkSync("../other.noise", server.path("world.noise"));
  expect(await save({ text: "y", expected: "x" })).toMatchObject(refusal(422, "has become a link"));
  expect(await send(`${server.url}api/disk`, {})).toMatchObject(refusal(422, "has become a link"));
  expect(`${server.read("../other.noise")}`).toBe("x");
});

// Lets a script through to the designer's own limit.
const anyCost = ["--limit", "sample_cost=1000000000000"];

test("requests have limits of size and cost", async ({ server }) => {
  await server.start("x", ["--no-browser", ...anyCost]);
  const url = `${server.url}api/frame`;
  const nested = `${"fbm(".repeat(6)}simplex()${", octaves: 32)".repeat(6)}`;
  const cases: [object, number, string][] = [
    [{ text: " ".repeat(300_000) }, 413, "256 KiB"],
    [{ text: " ".repeat(3_000_000) }, 413, ""],
    [{ size: [5000, 1, 1] }, 413, "'size'"],
    [{ size: [200, 200, 200], isVolume: true }, 413, "at most 4194304 samples"],
    [{ size: [1, 1, 1], text: nested }, 413, "costs too much"],
    [{ size: [1024, 1, 1024], map: { erosion: 257 } }, 413, "at most 256 passes"],
    [{ size: [0, 1, 1] }, 400, "'size'"],
    [{ size: "large" }, 400, "malformed"],
    [{ seed: "one" }, 400, "seed"],
    [{ map: { style: "neon" } }, 400, "style"],
    [{ map: { seaLevel: 2 } }, 422, "sea level"],
    [{ field: "none" }, 422, "'none'"],
  ];
  for (const [differences, status, cause] of cases) {
    expect(await frame(server, differences)).toMatchObject(refusal(status, cause));
  }
  expect(await send(url, "{", json)).toMatchObject(refusal(400, "malformed"));
  expect(await send(url, "[".repeat(100_000), json)).toMatchObject(refusal(400, "nested"));
  expect(await send(url, small, { "Transfer-Encoding": "chunked" })).toMatchObject(
    refusal(400, "Transfer-Encoding"),
  );
  expect(await send(url, small, { "Content-Encoding": "gzip" })).toMatchObject(
    refusal(400, "Content-Encoding"),
  );
  expect((await frame(server, {})).status).toBe(200);
});

test("the page says when a view costs too much, and recovers", async ({ designer, page }) => {
  await designer.open("simplex()", ...anyCost);
  const good = await designer.picture();
  await designer.setText(`${"fbm(".repeat(5)}simplex()${", octaves: 32)".repeat(5)}`);
  await expect(page.getByRole("alert")).toContainText("costs too much");
  expect(await designer.picture()).toBe(good);
  await designer.setText("perlin()");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

const slowWork = {
  erosion: { size: [1024, 1, 1024], map: { erosion: 256 } },
  "a fill": { size: [2048, 1, 2048], text: "fbm(fbm(cellular(0.9), octaves: 20), octaves: 20)" },
};
for (const [name, work] of Object.entries(slowWork)) {
  test(`a stale request is dropped, even in the midst of ${name}`, async ({ server }) => {
    await server.start("x");
    const slow = frame(server, { turn: 2, ...work });
    expect((await frame(server, { lane: "b" })).status).toBe(200);
    await expect.poll(async () => (await frame(server, { turn: 1 })).status).toBe(204);
    expect((await frame(server, { turn: 3 })).status).toBe(200);
    expect((await slow).status).toBe(204);
  });
}

test("it refuses to start on what it cannot edit", async ({ server }) => {
  server.write("damaged.noise", Buffer.from("\ufeff# \ud800 x", "utf16le"));
  server.write("long.noise", " ".repeat(300_000));
  server.write("parts/a.noise", "x");
  spawnSync(noisec, ["export", "-e", "x", "--format", "program", "-o", server.path("a.nprog")]);
  const cases: [string[], number, string][] = [
    [[], 2, "needs a file"],
    [["a.noise", "--port", "70000"], 2, "--port"],
    [["none/a.noise"], 1, "its folder does not exist"],
    [["parts"], 1, "not a regular file"],
    [["damaged.noise"], 1, "UTF-16 is damaged"],
    [["long.noise"], 1, "256 KiB"],
    [["a.nprog"], 1, "is a program file"],
  ];
  for (const [call, status, cause] of cases) {
    const run = spawnSync(noisec, ["designer", "--no-browser", ...call], {
      cwd: server.folder,
      timeout: 30_000,
    });
    expect([run.status, `${run.stderr}`]).toEqual([status, expect.stringContaining(cause)]);
  }
});
