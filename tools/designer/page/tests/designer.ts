import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { test as base, type Download, expect, type Locator, type Page } from "@playwright/test";
import { Server } from "./server";
import { Site } from "./site";

export const world = `# A test world.
param height = 40 in [0, 100]  # Of the hills.
param flooded = false

let hills = fbm(simplex(0.01), octaves: 5)  # Rolling.
let rocks = cellular(frequency: 0.1, returns: edge)

output ground = flat(stack {
    # The bed.
    layer base = hills with amplitude: height
    layer rough = warp(rocks) with amplitude: 3, feature_size: 10  # Fine.
    layer sea = 0 with blend: max, enabled: flooded
})
output density = ground - y
`;

/** The page, as a user handles it. */
export class Designer {
  constructor(
    readonly page: Page,
    readonly server: Server,
  ) {}

  async open(script: string | null = world, ...options: string[]): Promise<void> {
    await this.server.start(script, ["--no-browser", ...options]);
    await this.page.goto(this.server.url);
    await this.settled();
  }

  /** In a new tab of the same browser, as the command does. */
  async restart(): Promise<void> {
    await this.server.stop();
    await this.server.start(null);
    await this.page.evaluate(() => sessionStorage.clear());
    // A browser does not load a page again for its own address, if that has a "#".
    await (this.server instanceof Site ? this.page.reload() : this.page.goto(this.server.url));
    await this.settled();
  }

  async expectNotice(text: string): Promise<void> {
    await expect(this.page.locator(".notice")).toContainText(text);
  }

  async download(): Promise<{ name: string; png: Buffer }> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press("PNG")]);
    return { name: file.suggestedFilename(), png: readFileSync(await file.path()) };
  }

  /** The files that are downloaded after a press of that button. */
  async downloads(button: string, count = 1): Promise<Record<string, Buffer>> {
    const files: Download[] = [];
    this.page.on("download", (file) => files.push(file));
    await this.press(button);
    await expect.poll(() => files.length).toBe(count);
    const read = async (file: Download) => [
      file.suggestedFilename(),
      readFileSync(await file.path()),
    ];
    return Object.fromEntries(await Promise.all(files.map(read)));
  }

  async settled(): Promise<void> {
    await expect(this.page.getByRole("progressbar")).toHaveAttribute("aria-busy", "false");
  }

  async text(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async expectText(wanted: string): Promise<void> {
    await expect.poll(() => this.text(), { intervals: [20] }).toBe(wanted);
    await this.settled();
  }

  async setText(text: string): Promise<void> {
    await this.labelled("Script").focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.expectText(text);
  }

  labelled(label: string, within: Page | Locator = this.page): Locator {
    return within.getByLabel(label, { exact: true });
  }

  async press(name: string, within: Page | Locator = this.page): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  async enter(label: string, text: string, within?: Locator): Promise<void> {
    await this.labelled(label, within).fill(text);
    await this.labelled(label, within).press("Enter");
    await this.settled();
  }

  async choose(label: string, option: string, within?: Locator): Promise<void> {
    await this.labelled(label, within).selectOption(option);
    await this.settled();
  }

  async pick(menu: string, choice: string, within?: Locator): Promise<void> {
    await this.press(menu, within);
    await this.page.getByRole("menuitem", { name: choice, exact: true }).click();
    await this.settled();
  }

  async loadExample(name: string): Promise<void> {
    await this.press("Examples");
    await this.press(name, this.page.getByRole("dialog"));
    await this.settled();
  }

  async show(view: "map" | "terrain" | "voxels" | "slice" | "globe"): Promise<void> {
    await this.page.getByRole("tab", { name: view }).click();
    await this.settled();
  }

  /** Opens it too. */
  async card(name: string): Promise<Locator> {
    const card = this.page.getByRole("article", { name, exact: true });
    if ((await card.locator(".opener").getAttribute("aria-expanded")) === "false") {
      await card.locator(".opener").click();
    }
    return card;
  }

  async stage(): Promise<{ x: number; y: number; width: number; height: number }> {
    return (await this.labelled("Stage").boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  }

  async drag(right: number, down: number, button: "left" | "right" = "left"): Promise<void> {
    const { x, y } = await this.stage();
    await this.page.mouse.move(x + 200, y + 200);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(x + 200 + right, y + 200 + down, { steps: 2 });
    await this.page.mouse.up({ button });
    await this.settled();
  }

  /** The options of `noisec render` for the map's grid, around this sample. */
  async grid(column = 0, row = 0): Promise<string> {
    const { width, height } = await this.stage();
    return `--size ${width}x${height} --start=${column - (width >> 1)},${row - (height >> 1)}`;
  }

  /** A hash of the size and the pixels of a PNG, or else of the map as it is shown. */
  picture(png?: Buffer): Promise<string> {
    return this.page.evaluate(async (base64) => {
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      const map = document.querySelector(".map canvas") as HTMLCanvasElement;
      const image = await createImageBitmap(base64 ? new Blob([bytes]) : map);
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      const pixels = context?.getImageData(0, 0, image.width, image.height).data;
      const hash = await crypto.subtle.digest("SHA-1", pixels ?? new Uint8Array());
      return `${image.width}x${image.height} ${new Uint32Array(hash).join(" ")}`;
    }, png?.toString("base64") ?? "");
  }

  /** The red, green, blue and opacity of a PNG, at shares of its width and its height. */
  colourAt(png: Buffer, across = 0.5, down = 0.5): Promise<number[]> {
    return this.page.evaluate(
      async ([base64, across, down]) => {
        const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        const image = await createImageBitmap(new Blob([bytes]));
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context?.drawImage(
          image,
          -Math.floor(across * image.width),
          -Math.floor(down * image.height),
        );
        return [...(context?.getImageData(0, 0, 1, 1).data ?? [])];
      },
      [png.toString("base64"), across, down] as const,
    );
  }

  /** Checks the map against `noisec render` of the saved script. */
  async expectMap(options: string, column = 0, row = 0): Promise<void> {
    await this.settled();
    const png = this.server.rendered("png", `${await this.grid(column, row)} ${options}`);
    expect(await this.picture()).toBe(await this.picture(png));
  }

  /** The floats behind the view. */
  async values(): Promise<Buffer> {
    await this.settled();
    return Buffer.from(await this.page.evaluate<string>("lastValues()"), "base64");
  }

  async save(): Promise<void> {
    await this.settled();
    await this.pressSave();
    await expect(this.page.getByText("unsaved", { exact: true })).toBeHidden();
  }

  /** What the site downloads is put where `noisec designer` would have saved it. */
  async pressSave(): Promise<void> {
    const download = this.server instanceof Site && this.page.waitForEvent("download");
    await this.page.keyboard.press("Control+s");
    if (download) this.server.write("world.noise", readFileSync(await (await download).path()));
  }
}

/** Runs in the page, and keeps what the view last asked for. */
function recordFrames(): void {
  let last: { lane: string; size: [number, number, number] } | undefined;
  let askAgain: (body: string) => Promise<ArrayBuffer>;
  const note = (body: unknown, ask: typeof askAgain): void => {
    const request = typeof body === "string" ? JSON.parse(body) : {};
    // Thumbnails wait for the view, so its lane is the first to ask for a frame.
    if (request.size && request.lane === (last ?? request).lane) [last, askAgain] = [request, ask];
  };

  const send = window.fetch;
  window.fetch = (url, options) => {
    note(options?.body, async (body) =>
      (await send("api/frame", { method: "POST", body })).arrayBuffer(),
    );
    return send(url, options);
  };
  // On the site, a worker of our own is sent all that the view's has been sent.
  const post = Worker.prototype.postMessage as (this: Worker, job: object) => void;
  const histories = new Map<Worker, { module?: object; changes: Map<string, unknown> }[]>();
  Worker.prototype.postMessage = function (job) {
    const jobs = [...(histories.get(this) ?? []), job];
    histories.set(this, jobs);
    note(job.body, async (body) => {
      const own = new Worker("worker.js", { type: "module" });
      const changes = new Map(jobs.flatMap((each) => [...each.changes]));
      post.call(own, { ...job, module: jobs[0].module, changes, body, ticket: "" });
      const { data } = await new Promise<MessageEvent>((resolve) =>
        own.addEventListener("message", resolve),
      );
      own.terminate();
      return data.bytes;
    });
    post.call(this, job);
  };

  const lastValues = async (): Promise<string> => {
    const bytes = await askAgain(JSON.stringify({ ...last, omitsValues: false }));
    const length = last?.size.reduce((product, side) => product * side, 4);
    const reader = new FileReader();
    reader.readAsDataURL(
      new Blob([new Uint8Array(bytes, 4 + new DataView(bytes).getUint32(0, true), length)]),
    );
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    return `${reader.result}`.split(",")[1] ?? "";
  };
  Object.assign(window, { lastValues });
}

export const test = base.extend<{ server: Server; designer: Designer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  server: async ({}, use, { project }) => {
    const server = project.name === "site" ? new Site() : new Server();
    await use(server);
    await server.close();
    rmSync(dirname(server.folder), { recursive: true });
  },
  designer: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (sent) => {
      const isOwn = server.urls.some((url) => sent.url().startsWith(url));
      if (!isOwn && !sent.url().startsWith("data:")) faults.push(sent.url());
    });
    page.on("dialog", (dialog) => dialog.accept());
    await page.addInitScript(recordFrames);
    await use(new Designer(page, server));
    expect(faults).toEqual([]);
  },
});
