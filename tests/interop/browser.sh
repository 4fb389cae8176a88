#!/usr/bin/env bash
# Checks the page's source, and plays on it in headless Chromium. Needs Node 20, npm, and Chromium on PATH or in CHROMIUM.
# Usage: tests/interop/browser.sh PATH/TO/spielwerk
set -euo pipefail

SPIELWERK=$(realpath -e "${1:?usage: browser.sh PATH/TO/spielwerk}")
CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || { echo "Chromium is missing: install it, or name it in CHROMIUM" >&2; exit 1; }
export SPIELWERK CHROMIUM

cd "$(dirname "$0")/../.."
tests=tests/interop/browser
(cd $tests && npm ci --no-audit --no-fund)
PATH=$PWD/$tests/node_modules/.bin:$PATH

prettier --config $tests/package.json --check gui-adapters/web/page $tests/*.js
eslint --config $tests/eslint.config.js --max-warnings 0 gui-adapters/web/page $tests/*.js
tsc --project $tests
node --test --test-concurrency=1 --test-reporter=spec $tests/*.test.js
