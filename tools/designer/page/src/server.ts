import { signal } from "@preact/signals";
import type { Frame, FrameRequest, FrameSummary, Session } from "./protocol";

export const isConnected = signal(true);

export const status = { unreachable: 0, dropped: 204, conflict: 409 };

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, wanted: number): boolean {
  return error instanceof Refusal && error.status === wanted;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function send(endpoint: string, body: object): Promise<Response> {
  const response = await fetch(`api/${endpoint}`, {
    method: "POST",
    headers: {
      "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => undefined);
  // Another run of the designer on this port has another token.
  isConnected.value = response !== undefined && response.status !== 403;
  if (!response) throw new Refusal(status.unreachable, "the designer has stopped");
  if (response.status !== 200) {
    throw new Refusal(response.status, (await response.text()) || response.statusText);
  }
  return response;
}

export async function ask<Answer>(endpoint: string, body: object = {}): Promise<Answer> {
  return (await send(endpoint, body)).json();
}

/** Reads straight into one buffer where the browser can, which spares a frame two copies. */
async function bytesOf(response: Response): Promise<ArrayBuffer> {
  let reader: ReadableStreamBYOBReader | undefined;
  try {
    reader = response.body?.getReader({ mode: "byob" });
  } catch {
    return response.arrayBuffer();
  }
  let bytes = new ArrayBuffer(Number(response.headers.get("Content-Length")));
  for (let filled = 0; filled < bytes.byteLength; ) {
    const part = await reader?.read(new Uint8Array(bytes, filled));
    if (!part || part.done) throw new Error("the designer's answer was cut short");
    bytes = part.value.buffer;
    filled += part.value.length;
  }
  return bytes;
}

/** A line of requests, in which each one makes the server drop those before it. */
export class Lane {
  private readonly name = crypto.randomUUID();
  private turn = 0;

  ask<Answer>(endpoint: string, body: object): Promise<Answer> {
    return ask(endpoint, this.numbered(body));
  }

  async frame(request: FrameRequest): Promise<Frame> {
    const bytes = await bytesOf(await send("frame", this.numbered(request)));
    const length = new DataView(bytes).getUint32(0, true);
    const summary: FrameSummary = JSON.parse(
      new TextDecoder().decode(new Uint8Array(bytes, 4, length)),
    );
    const [width, height, depth] = request.size;
    const count = width * height * depth;
    const values = new Float32Array(bytes, 4 + length, request.omitsValues ? 0 : count);
    const rgba = new Uint8ClampedArray(bytes, 4 + length + values.byteLength);
    return { ...summary, request, count, values, rgba };
  }

  private numbered(body: object): object {
    return { ...body, lane: this.name, turn: ++this.turn };
  }
}

export const session = await ask<Session>("session");
