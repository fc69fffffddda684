import { batch, computed, signal } from "@preact/signals";
import type { Analysis, Diagnostic, Disk, Import, OutlineRows, Program } from "../protocol";
import { ask, isConnected, Lane, messageOf, session } from "../server";
import { sleep, until } from "../waiting";
import { firstDraft } from "./draft";
import { Outline } from "./outline";

/** One text, with all that the server says of it. */
export class Script extends Outline {
  readonly diagnostics: Diagnostic[];
  readonly imports: Import[];
  readonly program: Program | null;

  constructor(
    analysis: Analysis,
    /** If not, the server has stopped, and nothing is known of this text. */
    readonly isChecked = true,
  ) {
    super(analysis.outline);
    this.diagnostics = analysis.diagnostics;
    this.imports = analysis.imports;
    this.program = analysis.program;
  }

  get errors(): Diagnostic[] {
    return this.diagnostics.filter(({ severity }) => severity === "error");
  }
}

export const starter = `# A new world. Change anything, here or in the panel, and the map follows.

param ruggedness = 0.5 in [0, 1]

let land = fbm(simplex(frequency: 0.003), octaves: 6)
let peaks = ridged(simplex(frequency: 0.008, seed: 1), octaves: 5)

output height = flat(100 * stack {
    layer continents = land with offset: 0.1
    layer mountains = peaks with amplitude: ruggedness * max(land, 0)
})
`;

const disk = await ask<Disk>("disk");

/** The editor's text, which is the only state of the design. */
export const text = signal(firstDraft?.text ?? disk.text ?? starter);
/** The file's text; null if there is no file. */
export const saved = signal(disk.text);

/** The file as far as the text has taken it in. It differs from `saved` where the two clash. */
export const base = signal(firstDraft ? firstDraft.base : disk.text);

export const isDirty = computed(() => text.value !== saved.value);

/** Those of images and volumes. */
export const dataFiles = signal<Pick<Disk, "files" | "dropped">>(disk);

/** It changes when the same text may mean something else. */
export const importsStamp = signal(disk.imports);
export const surroundings = computed(() => `${importsStamp.value} ${isConnected.value}`);

/** If `source` is an edit of `before`, the answer has it laid out as that was. */
export async function analyze(source: string, lane: Lane, before?: string): Promise<Script> {
  return new Script(await lane.ask<Analysis>("analyze", { text: source, before }));
}

function unreadable(source: string, error: unknown): Script {
  const place = { file: session.name, line: 0, column: 0, length: 0 };
  const refusal: Diagnostic = { ...place, severity: "error", message: messageOf(error), hint: "" };
  const outline: OutlineRows = {
    text: source,
    tokens: [],
    nodes: [["broken", 0, 0, "", 0, 0, null, null, false, 0, "", "value", null, null]],
    definitions: [],
  };
  const diagnostics = isConnected.value ? [refusal] : [];
  return new Script({ outline, diagnostics, imports: [], program: null }, isConnected.value);
}

const lane = new Lane();
let foreseen: Script | undefined;

/** Spares the server a second analysis of a text that is about to be the editor's. */
export function foresee(next: Script): void {
  foreseen = next;
}

async function analyzeOrSayWhy(source: string): Promise<Script> {
  const known = foreseen;
  foreseen = undefined;
  return known?.text === source
    ? known
    : analyze(source, lane).catch((error) => unreadable(source, error));
}

/** The latest analysis, which may lag behind the text. */
export const script = signal(await analyzeOrSayWhy(text.value));
export const isAnalyzed = computed(() => script.value.text === text.value);
/** It outlasts a slip in typing. */
export const lastParsed = signal(script.value);
const lastCompiled = signal(script.value.program ? script.value : undefined);
/** The last script without errors, or else the best there has been. */
export const lastGood = computed(() => lastCompiled.value ?? lastParsed.value);
export const hasErrors = computed(() => script.value.isChecked && !script.value.program);
/** A new text is drawn without waiting for its analysis, unless the one before it had errors. */
export const textToDraw = computed(
  () => (hasErrors.value && lastCompiled.value?.text) || text.value,
);

/** The analysis of the text as it is when this resolves. */
export async function currentScript(): Promise<Script> {
  while (!isAnalyzed.value) await until(() => isAnalyzed.value);
  return script.value;
}

/** While a picture is on its way, colours and controls wait a moment for it. */
export const isPictureDue = signal(false);

export async function keepAnalyzing(): Promise<never> {
  for (let known = surroundings.value; ; ) {
    await until(() => !isAnalyzed.value || surroundings.value !== known);
    known = surroundings.value;
    const latest = await analyzeOrSayWhy(text.value);
    await Promise.race([until(() => !isPictureDue.value), sleep(40)]);
    batch(() => {
      script.value = latest;
      if (latest.isParsed) lastParsed.value = latest;
      if (latest.program) lastCompiled.value = latest;
    });
  }
}
