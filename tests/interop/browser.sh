#!/usr/bin/env bash
# Checks the source of the page, the report and the site, and uses them in headless Chromium and Firefox.
# Needs Node 20, npm, gnubg, and the browsers on PATH or in CHROMIUM and FIREFOX.
# Usage: tests/interop/browser.sh PATH/TO/spielwerk
set -euo pipefail

SPIELWERK=$(realpath -e "${1:?usage: browser.sh PATH/TO/spielwerk}")
CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || { echo "Chromium is missing: install it, or name it in CHROMIUM" >&2; exit 1; }
FIREFOX=$(command -v "${FIREFOX:-firefox-esr}") || { echo "Firefox is missing: install it, or name it in FIREFOX" >&2; exit 1; }
GNUBG=$(PATH=$PATH:/usr/games command -v gnubg) || { echo "GNU Backgammon is missing: install gnubg" >&2; exit 1; }
export SPIELWERK CHROMIUM FIREFOX GNUBG

cd "$(dirname "$0")/../.."
tests=tests/interop/browser
(cd $tests && npm ci --no-audit --no-fund)
PATH=$PWD/$tests/node_modules/.bin:$PATH

scripts=(gui-adapters/web/page daemon/arena/src/report/viewer/script)
prettier --config $tests/package.json --check "${scripts[@]}" daemon/arena/src/report/{,viewer/}*.css $tests/*.js
eslint --config $tests/eslint.config.js --max-warnings 0 "${scripts[@]}" $tests/*.js
tsc --project $tests
BROWSER=chromium node --test --test-concurrency=1 --test-reporter=spec $tests/*.test.js
BROWSER=firefox node --test --test-reporter=spec $tests/journeys.test.js
