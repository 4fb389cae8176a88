#!/usr/bin/env bash
# Builds the npm package, installs it in a fresh folder and tests it there. Then it uses the static site in browsers.
# Needs Rust's target wasm32-unknown-unknown, Node 20.16, npm, and the browsers as browser.sh does.
# Usage: tests/interop/npm.sh PATH/TO/spielwerk
set -euo pipefail

SPIELWERK=$(realpath -e "${1:?usage: npm.sh PATH/TO/spielwerk}")
CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || { echo "Chromium is missing: install it, or name it in CHROMIUM" >&2; exit 1; }
FIREFOX=$(command -v "${FIREFOX:-firefox-esr}") || { echo "Firefox is missing: install it, or name it in FIREFOX" >&2; exit 1; }
root=$(realpath "$(dirname "$0")/../..")
package=$root/gui-adapters/typescript
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SPIELWERK CHROMIUM FIREFOX SITE=$scratch/site
unset SPIELWERK_TOKEN SPIELWERK_BOTS
# Only a hang reaches the limit.
run_tests() { timeout --kill-after 10 900 node --test --test-reporter=spec "$@"; }

cd "$package"
npm ci --no-audit --no-fund
npm pack --loglevel warn --pack-destination "$scratch"
npm run --silent lint
node scripts/site.js "$SITE"

cd "$scratch"
cp "$package"/test/* .
echo '{"type": "module"}' >package.json
npm install --no-audit --no-fund ./spielwerk-*.tgz
# The manual's examples are modules of their own.
awk '/^```ts$/ { file = "example-" ++count ".ts"; next } /^```/ { file = "" } file { print >file }' "$root/docs/typescript.md"
"$package/node_modules/.bin/tsc" --typeRoots "$package/node_modules/@types"
run_tests compiled/*.test.js
for example in $(grep -L 'connect(' compiled/example-*.js); do
    PATH=$(dirname "$SPIELWERK"):$PATH timeout 300 node "$example"
done

cd "$root/tests/interop/browser"
npm ci --no-audit --no-fund
BROWSER=chromium run_tests static-site.js
BROWSER=firefox run_tests static-site.js
