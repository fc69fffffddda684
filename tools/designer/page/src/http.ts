import { type Reply, type Request, refusal, status } from "./transport";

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

export async function send({ endpoint, body }: Request): Promise<Reply> {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const options = { method: "POST", headers: { "Content-Type": type }, body };
  const response = await fetch(`api/${endpoint}`, options).catch(() => undefined);
  if (!response) return refusal(status.unreachable, "the designer has stopped");
  if (!response.ok) return refusal(response.status, (await response.text()) || response.statusText);
  return { status: response.status, bytes: await bytesOf(response) };
}
