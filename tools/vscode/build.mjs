// Lays out what a .vsix holds, in the folder package/: node build.mjs VERSION
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licences } from "./licences.mjs";

const [version] = process.argv.slice(2);
if (!version) throw new Error("usage: build.mjs VERSION");

rmSync("package", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["extension.ts"],
  outdir: "package/extension",
  external: ["vscode"],
  bundle: true,
  minify: true,
  platform: "node",
  target: "node18",
  metafile: true,
});

const manifest = {
  ...JSON.parse(readFileSync("package.json", "utf8")),
  version,
  dependencies: undefined,
  devDependencies: undefined,
};
writeFileSync("package/extension/package.json", JSON.stringify(manifest, null, 2));
writeFileSync("package/extension/licences.txt", licences(Object.keys(metafile.inputs)));
for (const file of ["README.md", "language-configuration.json", "noise.tmLanguage.json"])
  cpSync(file, `package/extension/${file}`);

writeFileSync(
  "package/extension.vsixmanifest",
  `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
`,
);

const types = {
  js: "text/javascript",
  json: "application/json",
  md: "text/markdown",
  txt: "text/plain",
  vsixmanifest: "text/xml",
};
const defaults = Object.entries(types).map(
  ([extension, type]) => `<Default Extension=".${extension}" ContentType="${type}"/>`,
);
writeFileSync(
  "package/[Content_Types].xml",
  `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${defaults.join("")}</Types>
`,
);
