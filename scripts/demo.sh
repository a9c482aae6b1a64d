#!/usr/bin/env bash
# Installs what is missing, builds, and analyses the reference robot.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build plot
make -s -j"$(nproc)"
build/bin/pdtune step --preset hover-robot --plot build/hover-robot.png
printf '\nThe plot is build/hover-robot.png, and the tools are in build/bin.\n'
