import { batch, computed, signal } from "@preact/signals";
import { recall, remember } from "../memory";
import type { Analysis, Diagnostic, Disk, Import, Program } from "../protocol";
import { ask, isConnected, Lane, messageOf, session } from "../server";
import { sleep, until } from "../waiting";
import { Outline } from "./outline";

/** One text, with all that the server says of it. */
export class Script extends Outline {
  readonly diagnostics: Diagnostic[];
  readonly imports: Import[];
  readonly program: Program | null;

  constructor(analysis: Analysis) {
    super(analysis.outline);
    this.diagnostics = analysis.diagnostics;
    this.imports = analysis.imports;
    this.program = analysis.program;
  }
}

const starter = `# A new world. Change anything, here or in the panel, and the map follows.

param ruggedness = 0.5 in [0, 1]

let land = fbm(simplex(frequency: 0.003), octaves: 6)
let peaks = ridged(simplex(frequency: 0.008, seed: 1), octaves: 5)

output height = flat(100 * stack {
    layer continents = land with offset: 0.1
    layer mountains = peaks with amplitude: ruggedness * max(land, 0)
})
`;

const disk = await ask<Disk>("disk");
const draft = recall<{ text: string; saved: string | null } | null>("draft");

/** The editor's text, which is the only state of the design. */
export const text = signal(draft?.text ?? disk.text ?? starter);
/** The file as it was when the text last took it in; null if there is none. */
export const saved = signal(draft ? draft.saved : disk.text);
export const isDirty = computed(() => text.value !== saved.value);
remember("draft", () => (isDirty.value ? { text: text.value, saved: saved.value } : null));

/** It changes when the same text may mean something else. */
export const importsStamp = signal(disk.imports);
export const surroundings = computed(() => `${importsStamp.value} ${isConnected.value}`);

export async function analyze(source: string, lane: Lane): Promise<Script> {
  return new Script(await lane.ask<Analysis>("analyze", { text: source }));
}

function unreadable(source: string, message: string): Script {
  return new Script({
    outline: {
      text: source,
      tokens: [],
      nodes: [["broken", 0, 0, "", 0, 0, null, null, false, 0]],
    },
    diagnostics: [
      { severity: "error", file: session.name, line: 0, column: 0, length: 0, message, hint: "" },
    ],
    imports: [],
    program: null,
  });
}

const lane = new Lane();
const analyzeOrSayWhy = (source: string): Promise<Script> =>
  analyze(source, lane).catch((error) => unreadable(source, messageOf(error)));

/** The latest analysis, which may lag behind the text. */
export const script = signal(await analyzeOrSayWhy(text.value));
export const isAnalyzed = computed(() => script.value.text === text.value);
/** It outlasts a slip in typing. */
export const lastParsed = signal(script.value);
const lastCompiled = signal(script.value.program ? script.value : undefined);
/** The last script without errors, or else the best there has been. */
export const lastGood = computed(() => lastCompiled.value ?? lastParsed.value);
export const hasErrors = computed(() => !script.value.program);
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
