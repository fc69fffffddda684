// A link holds its script after the "#", which a browser never sends to a server.

import type { Shared } from "../transport";

export const prefix = "#script=";
const mostBytes = 2 ** 21;

export async function linkTo(shared: Shared): Promise<string> {
  const packed = new Blob([JSON.stringify(shared)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(prefix + code, location.href).href;
}

async function unpacked(code: string): Promise<unknown> {
  const base64 = code.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, rest) {
      size += part.length;
      if (size > mostBytes) throw new Error();
      rest.enqueue(part);
    },
  });
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text.pipeThrough(bounded)).json();
}

/** Whether it stays within the folder that it starts from. */
function isInnerPath(path: unknown): path is string {
  return (
    typeof path === "string" &&
    path.length < 256 &&
    path.split("/").every((part) => !/^\.{0,2}$|\0/.test(part))
  );
}

/** The link is a stranger's. Throws if it holds anything but a script with its imports. */
export async function readLink(hash: string): Promise<Shared> {
  const found = await unpacked(hash.slice(prefix.length)).catch(() => {
    throw new Error("it is cut short or damaged, or holds over 2 MiB");
  });
  const { name, text, imports = {}, view } = Object(found);
  const files = [[name, text], ...Object.entries(Object(imports))];
  if (
    files.length > 257 ||
    !files.every(([path, own]) => isInnerPath(path) && typeof own === "string")
  )
    throw new Error("it does not hold a script with its imports");
  return { name, text, imports, view };
}
