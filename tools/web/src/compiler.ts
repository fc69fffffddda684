import * as C from "./c.g.js";
import { Call, wordAt } from "./call.js";
import { entries, only, refuse, text } from "./checks.js";
import { named, readDiagnostics } from "./description.js";
import { ArgumentError, type Diagnostic, ScriptError } from "./errors.js";
import { c, initialize } from "./library.js";
import {
  type Limits,
  limitsFor,
  type Specialization,
  specializationFor,
  specializationKeys,
} from "./options.js";
import { Program } from "./program.js";

/** A script's text, or the bytes of its file in UTF-8 or UTF-16. */
export type Source = string | Uint8Array;

/**
 * Finds what `import "path"` means in the script named `importer`, or gives undefined. Two imports
 * with one name are the same module.
 */
export type ImportResolver = (
  path: string,
  importer: string,
) => { name: string; text: Source } | undefined;

export interface CheckOptions {
  /** The script's name in messages; by default "script". */
  name?: string;
  /** The scripts that it may import, by the paths that `import` names. */
  imports?: Record<string, Source>;
  /** Finds them, in place of `imports`. */
  resolver?: ImportResolver;
  limits?: Limits;
}

export interface CompileOptions extends CheckOptions, Specialization {}

/** The part of a text from `begin` up to `end`, as `slice` counts. */
export interface Span {
  begin: number;
  end: number;
}

export interface Token {
  kind: (typeof C.TOKEN_NAMES)[number];
  span: Span;
}

export interface OutlineNode {
  kind: (typeof C.NODE_NAMES)[number];
  span: Span;
  /** What it declares, calls or refers to, or an argument's name. */
  name: string;
  /** Empty if the name is not written. */
  nameSpan: Span;
  /** These two are indices of nodes. */
  parent: number | null;
  declaration: number | null;
  /** Whether it calls a built-in function. */
  isBuiltin: boolean;
  /** The value of a number. */
  number: number;
}

/** Where all in a script's text is, for editors. Both lists are in the order of the text. */
export interface Outline {
  tokens: Token[];
  nodes: OutlineNode[];
}

const checkKeys = ["name", "imports", "resolver", "limits"];

function sourceFor(
  call: Call,
  source: Source,
  what = "the script",
): [memory: number, length: bigint] {
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : source;
  if (!ArrayBuffer.isView(bytes)) refuse(what, "a string or a Uint8Array", source);
  return [call.copyOf(bytes), BigInt(bytes.byteLength)];
}

function resolverOf({ imports, resolver }: CheckOptions): ImportResolver {
  if (resolver !== undefined) {
    if (imports !== undefined) throw new ArgumentError("give either imports or resolver, not both");
    return typeof resolver === "function" ? resolver : refuse("resolver", "a function", resolver);
  }
  const scripts = new Map(
    entries(imports ?? {}, "the imports").map(([name, text]) => [name, { name, text }]),
  );
  return (path) => scripts.get(path);
}

function optionsFor(call: Call, options: CompileOptions): number {
  const find = resolverOf(options);
  const resolve = (pathAddress = 0, importer = 0, request = 0): void => {
    const path = c.UTF8ToString(pathAddress);
    const found = find(path, c.UTF8ToString(importer));
    if (found === undefined)
      c._noisec_import_refuse(
        request,
        call.text(
          options.resolver
            ? "the resolver did not find it"
            : "it is not among the option 'imports'",
        ),
      );
    else
      c._noisec_import_provide(
        request,
        call.text(found.name, `the name of the import '${path}'`),
        ...sourceFor(call, found.text, `the import '${path}'`),
      );
  };
  return call.struct("compile_options", {
    ...specializationFor(call, options),
    name: text(options.name ?? "script", "the name"),
    limits: limitsFor(call, options.limits),
    resolver: c._noisec_resolver_callback(),
    user_data: call.userData(resolve),
  });
}

/** Runs a function of the front end, whose status says whether the script has errors. */
function diagnosed(
  call: Call,
  ask: (list: number) => number,
): { isSound: boolean; diagnostics: Diagnostic[] } {
  const place = call.copyOf(new Uint32Array(1));
  call.atEnd(() => c._noisec_diagnostics_destroy(wordAt(place)));
  const status = ask(place);
  call.check(status === C.ERROR_SCRIPT ? C.OK : status);
  return {
    isSound: status === C.OK,
    diagnostics: wordAt(place) === 0 ? [] : readDiagnostics(call, wordAt(place)),
  };
}

function requireSound(call: Call, ask: (list: number) => number): number {
  const { isSound, diagnostics } = diagnosed(call, ask);
  if (!isSound) throw new ScriptError(diagnostics);
  return C.OK;
}

/** Compiles a script, or a single expression. It rejects with a `ScriptError` if that has errors. */
export async function compile(source: Source, options: CompileOptions = {}): Promise<Program> {
  if (!c) await initialize();
  only(options, [...checkKeys, ...specializationKeys]);
  return Call.run((call) => {
    const given = [...sourceFor(call, source), optionsFor(call, options)] as const;
    return new Program(
      call,
      call.word((to) => requireSound(call, (list) => c._noisec_compile(...given, to, list))),
    );
  });
}

/** A script's errors and warnings. It also accepts a module, which has no output. */
export async function check(source: Source, options: CheckOptions = {}): Promise<Diagnostic[]> {
  if (!c) await initialize();
  only(options, checkKeys);
  return Call.run((call) => {
    const given = [...sourceFor(call, source), optionsFor(call, options)] as const;
    return diagnosed(call, (list) => c._noisec_check(...given, list)).diagnostics;
  });
}

/** The script in noisec's one layout. It rejects with a `ScriptError` for a syntax error. */
export async function formatScript(
  source: Source,
  options: Pick<CheckOptions, "name" | "limits"> = {},
): Promise<string> {
  if (!c) await initialize();
  only(options, ["name", "limits"]);
  return Call.run((call) => {
    const given = [...sourceFor(call, source), optionsFor(call, options)] as const;
    const bytes = call.blob((to) =>
      requireSound(call, (list) => c._noisec_format_script(...given, to, list)),
    );
    return new TextDecoder().decode(bytes);
  });
}

/** For each offset in the UTF-8 of a text, that in the string. */
function stringOffsets(source: string): number[] {
  const offsets = [0];
  let units = 0;
  for (const byte of new TextEncoder().encode(source)) {
    const isContinuation = byte >= 0x80 && byte < 0xc0;
    units += isContinuation ? 0 : byte >= 0xf0 ? 2 : 1;
    offsets.push(units);
  }
  return offsets;
}

/** Outlines any text, however broken. */
export async function outline(source: string, options: { limits?: Limits } = {}): Promise<Outline> {
  if (!c) await initialize();
  only(options, ["limits"]);
  if (typeof source !== "string") refuse("the script", "a string", source);
  const offsets = stringOffsets(source);
  const spanOf = ({ begin, end }: Span): Span => ({
    begin: offsets[begin] ?? 0,
    end: offsets[end] ?? 0,
  });
  const indexOf = (index: number): number | null => (index < 0 ? null : index);
  return Call.run((call) => {
    const given = [...sourceFor(call, source), limitsFor(call, options.limits)] as const;
    const handle = call.handle(
      (to) => c._noisec_outline_create(...given, to),
      c._noisec_outline_destroy,
    );
    return {
      tokens: call
        .items("token", handle, c._noisec_outline_token_count, c._noisec_outline_token)
        .map(({ kind, span }) => ({ kind: named(C.TOKEN_NAMES, kind), span: spanOf(span) })),
      nodes: call
        .items("node", handle, c._noisec_outline_node_count, c._noisec_outline_node)
        .map((node) => ({
          kind: named(C.NODE_NAMES, node.kind),
          span: spanOf(node.span),
          name: node.name,
          nameSpan: spanOf(node.name_span),
          parent: indexOf(node.parent),
          declaration: indexOf(node.declaration),
          isBuiltin: node.builtin >= 0,
          number: node.number,
        })),
    };
  });
}
