// What the page and its workers say to each other.

import type { Reply } from "../transport";

/** Files by their paths. Null is one that is gone. */
export type Changes = Map<string, Uint8Array<ArrayBuffer> | null>;

export interface Job {
  /** With a worker's first job. */
  module?: WebAssembly.Module;
  /** Since its last job. */
  changes: Changes;
  script: string;
  endpoint: string;
  body: string | Blob;
  /** The address of a blob, which the page revokes to give the job up. */
  ticket: string;
}

export interface Result extends Reply {
  /** What the job did to the files. */
  changes: Changes;
  /** Its memory can no longer be trusted. */
  hasCrashed?: boolean;
}
