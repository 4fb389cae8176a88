#!/usr/bin/env bash
# Checks the source of the page, the report and the site, and uses them in headless Chromium.
# Needs Node 20, npm, and Chromium on PATH or in CHROMIUM.
# Usage: tests/interop/browser.sh PATH/TO/spielwerk
set -euo pipefail

SPIELWERK=$(realpath -e "${1:?usage: browser.sh PATH/TO/spielwerk}")
CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || { echo "Chromium is missing: install it, or name it in CHROMIUM" >&2; exit 1; }
export SPIELWERK CHROMIUM

cd "$(dirname "$0")/../.."
tests=tests/interop/browser
(cd $tests && npm ci --no-audit --no-fund)
PATH=$PWD/$tests/node_modules/.bin:$PATH

scripts=(gui-adapters/web/page daemon/arena/src/report/viewer/script)
prettier --config $tests/package.json --check "${scripts[@]}" daemon/arena/src/report/{,viewer/}*.css $tests/*.js
eslint --config $tests/eslint.config.js --max-warnings 0 "${scripts[@]}" $tests/*.js
tsc --project $tests
node --test --test-concurrency=1 --test-reporter=spec $tests/*.test.js
