import { signal } from "@preact/signals";
import type { Frame, FrameRequest, FrameSummary, Session } from "./protocol";
import { type Request, status, type Transport } from "./transport";

/** The build sets it. */
declare const IS_SITE: boolean;

const transport: Transport = IS_SITE ? await import("./site/transport") : await import("./http");

/** Undefined under `noisec designer`. */
export const { site } = transport;

export const isConnected = signal(true);

class Refusal extends Error {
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

const decoder = new TextDecoder();

export async function send(
  endpoint: string,
  body: object,
  route: Pick<Request, "lane" | "isForView"> = {},
): Promise<ArrayBuffer> {
  const reply = await transport.send({
    endpoint,
    body: body instanceof Blob ? body : JSON.stringify(body),
    ...route,
  });
  // Another run of the designer on this port has another token.
  isConnected.value = reply.status !== status.unreachable && reply.status !== status.forbidden;
  if (reply.status !== status.ok) throw new Refusal(reply.status, decoder.decode(reply.bytes));
  return reply.bytes;
}

export async function ask<Answer>(endpoint: string, body: object = {}): Promise<Answer> {
  return JSON.parse(decoder.decode(await send(endpoint, body)));
}

/** A line of requests, in which each one makes the server drop those before it. */
export class Lane {
  private readonly name = crypto.getRandomValues(new Uint32Array(4)).join("-");
  private turn = 0;

  constructor(private readonly isForView = false) {}

  async ask<Answer>(endpoint: string, body: object): Promise<Answer> {
    return JSON.parse(decoder.decode(await this.send(endpoint, body)));
  }

  async frame(request: FrameRequest): Promise<Frame> {
    const bytes = await this.send("frame", request);
    const length = new DataView(bytes).getUint32(0, true);
    const summary: FrameSummary = JSON.parse(decoder.decode(new Uint8Array(bytes, 4, length)));
    const [width, height, depth] = request.size;
    const count = width * height * depth;
    const values = new Float32Array(bytes, 4 + length, request.omitsValues ? 0 : count);
    const rgba = new Uint8ClampedArray(bytes, 4 + length + values.byteLength);
    return { ...summary, request, count, values, rgba };
  }

  private send(endpoint: string, body: object): Promise<ArrayBuffer> {
    const { name: lane, isForView } = this;
    return send(endpoint, { ...body, lane, turn: ++this.turn }, { lane, isForView });
  }
}

export const session = await ask<Session>("session");

/** As the user knows it. The site cannot tell where a file is. */
export const scriptPath = site ? session.name : `${session.folder}/${session.name}`;
