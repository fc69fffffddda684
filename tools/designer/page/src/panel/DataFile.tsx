import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../controls/fields";
import { notify } from "../notices";
import type { Parameter } from "../protocol";
import { giveFile } from "../script/file";
import { dataFiles, lastGood } from "../script/state";
import { site } from "../server";

export function takesFile({ kind }: Parameter): boolean {
  return kind === "image" || kind === "volume";
}

/** A browser would leave the page for a file that is dropped beside its place. */
export function catchStrayFiles(): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const [only, more] = lastGood.value.program?.parameters.filter(takesFile) ?? [];
    if (only && !more) void giveFile(only, event.dataTransfer?.files[0]);
    else
      notify(
        only
          ? "Drop the file on one of the parameters"
          : "A file needs a parameter, as in: param mask: image = 0",
      );
  });
}

/** The file of an image or a volume. Another can be dropped on it, or chosen by a click. */
export function DataFile({
  parameter,
  value,
}: {
  parameter: Parameter;
  value: number;
}): JSX.Element {
  const { name, kind } = parameter;
  const [isAimedAt, setAimedAt] = useState(false);
  const { files, dropped } = dataFiles.value;
  const isDropped = Object.hasOwn(dropped, name);
  const path = isDropped ? dropped[name] : Object.hasOwn(files, name) && files[name];
  const take = (given: FileList | null | undefined): void => {
    if (given?.[0]) void giveFile(parameter, given[0]);
  };
  return (
    <>
      <label
        class={isAimedAt ? "field data aimed" : "field data"}
        title={`Drop a PNG, TIFF${site ? "" : ", EXR"} or .npy file here, or click to choose one.${path ? ` This is ${path}.` : ""}`}
        onDragOver={() => setAimedAt(true)}
        onDragLeave={() => setAimedAt(false)}
        onDrop={(event) => {
          event.preventDefault();
          setAimedAt(false);
          take(event.dataTransfer?.files);
        }}
      >
        <span class="label">{name}</span>
        <output class="given" aria-label={name}>
          {path ? path.replace(/.*\//, "") : `no ${kind}, so ${value}`}
        </output>
        <input
          type="file"
          aria-label={`File for ${name}`}
          onChange={({ currentTarget }) => {
            take(currentTarget.files);
            currentTarget.value = "";
          }}
        />
      </label>
      {isDropped && (
        <IconButton
          icon={X}
          label={`Take the file from ${name}`}
          removes
          onClick={() => giveFile(parameter)}
        />
      )}
    </>
  );
}
