#!/usr/bin/env bash
# Makes every picture in docs/images anew, by the commands in docs/gallery.md: make-images.sh NOISEC
set -euo pipefail

program=$(readlink -e "${1:?usage: make-images.sh NOISEC}")
root=$(readlink -f "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir bin
ln -s "$program" bin/noisec
ln -s "$root/examples" examples
awk '$0 == "```" { open = 0 } open; $0 == "```sh" { open = 1 }' "$root/docs/gallery.md" >commands
PATH=$scratch/bin:$PATH bash -euo pipefail commands

# A picture that no command makes, such as a screenshot, stays.
for picture in "$root"/docs/images/*; do
    [[ -e ${picture##*/} ]] || echo "make-images.sh: no command makes ${picture#"$root"/}" >&2
done
mv ./*.png "$root/docs/images"
