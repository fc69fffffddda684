import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const types: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "text/plain",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
};

export interface StaticServer {
  url: string;
  close(): Promise<void>;
}

/** The plainest of hosts: no special headers, no type for WebAssembly, and not at the root. */
export async function serveFolder(folder: string): Promise<StaticServer> {
  const server = createServer(({ url = "" }, response) => {
    const path = new URL(url, "http://host").pathname
      .replace("/site/", "/")
      .replace(/\/$/, "/index.html");
    readFile(join(folder, path)).then(
      (bytes) =>
        response
          .writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" })
          .end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/site/`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
