/** An error or a warning about a script. */
export interface Diagnostic {
  severity: "error" | "warning";
  file: string;
  /** From 1; 0 when no place in the script is at fault. */
  line: number;
  /** From 1, in characters. */
  column: number;
  /** Characters to underline, within the line. */
  length: number;
  message: string;
  /** What to try instead; may be empty. */
  hint: string;
  sourceLine: string;
  /** All of it, ready to print, with the place underlined. */
  text: string;
}

/** Every error of noisec's is one of these. */
export class NoisecError extends Error {
  override name = "NoisecError";
}

/** A wrong value, name or type, or an array that is too short. Nothing is written. */
export class ArgumentError extends NoisecError {
  override name = "ArgumentError";
}

/** A program file is truncated, altered, too new or past a limit. */
export class ProgramFileError extends NoisecError {
  override name = "ProgramFileError";
}

/** The script has errors. `file`, `line`, `column` and `hint` are those of the first. */
export class ScriptError extends NoisecError {
  override name = "ScriptError";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly hint: string;

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map(({ text }) => text.trimEnd()).join("\n"));
    const { file = "", line = 0, column = 0, hint = "" } = errors[0] ?? {};
    this.file = file;
    this.line = line;
    this.column = column;
    this.hint = hint;
  }
}
