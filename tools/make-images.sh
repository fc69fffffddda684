#!/usr/bin/env bash
# Makes every picture in docs/images anew: make-images.sh NOISEC
# It runs the commands in the gallery and in the pages of the modules.
set -euo pipefail

program=$(readlink -e "${1:?usage: make-images.sh NOISEC}")
root=$(readlink -f "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir bin
ln -s "$program" bin/noisec
ln -s "$root/examples" examples
# A script on those pages whose first line is `# NAME.noise` becomes that file.
awk '$0 == "```" { file = "" }
    previous == "```noise" && /^# [a-z_]+\.noise$/ { file = $2 }
    file { print >file }
    $0 == "```sh" { file = "commands" }
    { previous = $0 }' "$root"/docs/{gallery,terrain-module,planet-module}.md
PATH=$scratch/bin:$PATH bash -euo pipefail commands

# A picture that no command makes, such as a screenshot, stays.
for picture in "$root"/docs/images/*; do
    [[ -e ${picture##*/} ]] || echo "make-images.sh: no command makes ${picture#"$root"/}" >&2
done
mv ./*.png "$root/docs/images"
