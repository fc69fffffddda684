// Unpacks the .vsix, and runs its grammar through the tokenizer that VS Code uses.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { test } from "node:test";

const require = createRequire(resolve("package.json"));
rmSync("unpacked", { recursive: true, force: true });
mkdirSync("unpacked");
execFileSync(process.env.CMAKE, ["-E", "tar", "xf", process.env.VSIX], { cwd: "unpacked" });
const read = (file) => readFileSync(`unpacked/extension/${file}`, "utf8");
const { contributes, main, version } = JSON.parse(read("package.json"));

test("it holds all that its manifest names", () => {
  assert.notEqual(version, "0.0.0");
  assert.ok(existsSync("unpacked/[Content_Types].xml"));
  assert.ok(read("../extension.vsixmanifest").includes(`Version="${version}"`));
  assert.equal(JSON.parse(read(contributes.languages[0].configuration)).comments.lineComment, "#");
  assert.match(read("licences.txt"), /vscode-languageclient/);
  for (const { command } of contributes.commands) assert.ok(read(main).includes(`"${command}"`));
});

test("the grammar knows the language's words", async () => {
  const [oniguruma, textmate] = [require("vscode-oniguruma"), require("vscode-textmate")];
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const { path, scopeName } = contributes.grammars[0];
  const grammar = await new textmate.Registry({
    onigLib: oniguruma,
    loadGrammar: () => JSON.parse(read(path)),
  }).loadGrammar(scopeName);
  const scopesOf = (line) =>
    Object.fromEntries(
      grammar
        .tokenizeLine(line, null)
        .tokens.filter(({ scopes }) => scopes.length > 1)
        .map(({ startIndex, endIndex, scopes }) => [
          line.slice(startIndex, endIndex),
          scopes[1].replace(".noise", ""),
        ]),
    );
  assert.deepEqual(
    scopesOf("output b2: u8 = cellular(1.5e-3, returns: edge) + own(y, by: max(v.x))  # if"),
    {
      output: "keyword.control",
      b2: "variable.other",
      u8: "storage.type",
      "=": "keyword.operator",
      cellular: "support.function",
      "1.5e-3": "constant.numeric",
      returns: "variable.parameter",
      edge: "support.constant",
      "+": "keyword.operator",
      own: "entity.name.function",
      y: "variable.language",
      by: "variable.parameter",
      max: "support.function",
      v: "variable.other",
      x: "variable.other",
      "# if": "comment.line.number-sign",
    },
  );
  assert.deepEqual(scopesOf('import "a # b" as lettuce'), {
    import: "keyword.control",
    '"a # b"': "string.quoted.double",
    as: "keyword.control",
    lettuce: "entity.name.namespace",
  });
});
