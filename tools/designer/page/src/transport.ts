// How requests reach the C++: over HTTP from `noisec designer`, or in the workers of the static site.

export const status = {
  unreachable: 0,
  ok: 200,
  dropped: 204,
  forbidden: 403,
  conflict: 409,
  failed: 500,
};

export interface Request {
  endpoint: string;
  body: string | Blob;
  /** A later request of the same lane takes its place. */
  lane?: string;
  /** Whether it is for the main view, which should wait for no other work. */
  isForView?: boolean;
}

/** Unless the status is `ok`, the bytes are a text that says why. */
export interface Reply {
  status: number;
  bytes: ArrayBuffer;
}

/** All that a link carries. */
export interface Shared {
  name: string;
  text: string;
  /** The texts of its imports, by their paths from its folder. */
  imports: Record<string, string>;
  view: unknown;
}

/** What the site has in place of a command line and a disk. */
export interface Site {
  /** Those that this browser keeps, each with the function that loads the page anew for it. */
  scripts(): Map<string, () => void>;
  /** Keeps the user's files, and opens the script among them. */
  openFiles(files: File[]): Promise<void>;
  linkTo(shared: Shared): Promise<string>;
  /** From the link that the page was opened by. It may hold anything. */
  linkedView: unknown;
  /** Why the script that was asked for is not the one on view. */
  trouble: string;
}

export interface Transport {
  send(request: Request): Promise<Reply>;
  site?: Site;
}

export function refusal(code: number, reason: string): Reply {
  return { status: code, bytes: new TextEncoder().encode(reason).buffer };
}
