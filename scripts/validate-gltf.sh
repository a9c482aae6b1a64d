#!/usr/bin/env bash
# Runs the Khronos validator on grey boxes that corridorgen exports, or on the .gltf files named.
# It needs node and npm, and installs the validator under the build folder.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$ROOT" && cd "${BUILD:-build}" && pwd)
work=$build/gltf-validator

mkdir -p "$work"
if [[ ! -d $work/node_modules/gltf-validator ]]; then
    npm install --prefix "$work" --silent --no-audit --no-fund --ignore-scripts \
        gltf-validator@2.0.0-dev.3.10
fi

if (($# == 0)); then
    for layout in "$ROOT"/data/corridorgen/examples/{diagonal.json,tiled.tmj}; do
        "$build/bin/corridorgen" generate "$layout" --save "$work/$(basename "$layout").gltf"
    done >/dev/null
    "$build/bin/corridorgen" generate --variants 8 --width 2.37 --save "$work/variant.gltf" >/dev/null
    set -- "$work"/*.gltf
fi

NODE_PATH=$work/node_modules node - "$@" <<'SCRIPT'
const { readFileSync } = require('fs');
const { basename } = require('path');
const { validateBytes } = require('gltf-validator');

(async () => {
    for (const file of process.argv.slice(2)) {
        const { issues } = await validateBytes(new Uint8Array(readFileSync(file)));
        console.log(`${basename(file)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
        for (const issue of issues.messages.filter((message) => message.severity < 2)) {
            console.log(`  ${issue.pointer}: ${issue.message}`);
            process.exitCode = 1;
        }
    }
})();
SCRIPT
