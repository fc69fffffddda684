import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Readable, Writable } from "node:stream";

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found)
    throw new Error("the designer's tests need chromium on the PATH, or named in CHROMIUM");
  return found;
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? findChromium(),
  // No traffic of the browser's own, and WebGL without a GPU.
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
  ],
};

type Reply = {
  sessionId?: string;
  targetId?: string;
  result?: { value: unknown };
  exceptionDetails?: object;
};

/** One tab that nothing watches. Playwright has the browser record every response, which takes time. */
export class BareTab {
  private readonly browser;
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private sessionId: string | undefined;

  constructor(profile: string) {
    const args = ["--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`];
    if (process.getuid?.() === 0) args.push("--no-sandbox");
    this.browser = spawn(launchOptions.executablePath, [...launchOptions.args, ...args], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    let unread = "";
    (this.browser.stdio[4] as Readable).on("data", (bytes) => {
      const messages = (unread + bytes).split("\0");
      unread = messages.pop() ?? "";
      for (const { id, result, error } of messages.map((text) => JSON.parse(text))) {
        this.waiting[id]?.(result ?? { exceptionDetails: error });
      }
    });
  }

  async send(method: string, params: object = {}): Promise<Reply> {
    const reply = await new Promise<Reply>((resolve) => {
      const message = {
        id: this.waiting.push(resolve) - 1,
        sessionId: this.sessionId,
        method,
        params,
      };
      (this.browser.stdio[3] as Writable).write(`${JSON.stringify(message)}\0`);
    });
    if (reply.exceptionDetails) throw new Error(JSON.stringify(reply.exceptionDetails));
    return reply;
  }

  async open(url: string): Promise<void> {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    this.sessionId = (
      await this.send("Target.attachToTarget", { targetId, flatten: true })
    ).sessionId;
    await this.resize(1280, 800);
    await this.send("Page.navigate", { url });
  }

  async resize(width: number, height: number): Promise<void> {
    await this.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: 1,
      mobile: false,
    });
  }

  async evaluate<Value>(expression: string): Promise<Value> {
    const reply = await this.send("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    return reply.result?.value as Value;
  }

  async press(key: string, code: number): Promise<void> {
    for (const type of ["keyDown", "keyUp"]) {
      const text = key.length === 1 && type === "keyDown" ? key : undefined;
      await this.send("Input.dispatchKeyEvent", { type, key, text, windowsVirtualKeyCode: code });
    }
  }

  async close(): Promise<void> {
    this.sessionId = undefined;
    void this.send("Browser.close");
    await once(this.browser, "exit");
  }
}
