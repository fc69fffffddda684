import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../download";
import type { Frame } from "../protocol";
import { messageOf, send } from "../server";
import { stem } from "../view/picture";

const extensions = {
  "Program file": "nprog",
  "C kernel": "c",
  WGSL: "wgsl",
  GLSL: "glsl",
  HLSL: "hlsl",
};

async function exportAs(
  extension: string,
  { request: { text }, field, dims }: Frame,
): Promise<void> {
  const bytes = new Uint8Array(
    await send("export", { text, field, dims, file: `${stem}.${extension}` }),
  );
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const files: { name: string; size: number }[] = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, start)),
  );
  for (const { name, size } of files) {
    download(name, new Blob([bytes.subarray(start, start + size)]));
    start += size;
  }
}

/** The files of `noisec export`, for the field on view. */
export function Exports({ shown }: { shown: Frame | undefined }): JSX.Element {
  const [trouble, setTrouble] = useState("");
  const press = (extension: string): void => {
    setTrouble("");
    if (shown)
      exportAs(extension, shown).catch((error) => setTrouble(`Not exported: ${messageOf(error)}`));
  };
  return (
    <>
      <div class="toolbar exports">
        Or export it, to ship in a game:
        {Object.entries(extensions).map(([label, extension]) => (
          <button key={label} type="button" disabled={!shown} onClick={() => press(extension)}>
            {label}
          </button>
        ))}
      </div>
      {trouble && <p role="alert">{trouble}</p>}
    </>
  );
}
