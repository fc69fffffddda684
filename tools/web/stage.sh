#!/usr/bin/env bash
# Copies all the scripts for the web into one tree, so that they share the designer's npm packages
# and nothing is written to the checkout: stage.sh FOLDER
set -euo pipefail
mkdir -p "$1"
stage=$(readlink -f "$1")
cd "$(dirname "$(readlink -f "$0")")/../.."

rm -rf "${stage:?}"/{bench,examples,tests,tools}
cp -r --parents bench/web examples tests/web tools/designer/{page,site} tools/web "$stage"
cp tools/designer/page/{.npmrc,biome.json,package.json,package-lock.json} "$stage"
rm "$stage/tools/designer/page/biome.json"
