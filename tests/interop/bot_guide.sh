#!/usr/bin/env bash
# Runs every command of docs/bots.md as a newcomer would: in an empty folder, with only the binary and no network.
#
#   tests/interop/bot_guide.sh [BINARY]     by default target/release/spielwerk; needs cargo, make, cc and python3
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
binary=${1:-${CARGO_TARGET_DIR:-$root/target}/release/spielwerk}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/bin" "$work/home"
cp "$binary" "$work/bin/spielwerk"
awk '/^```/ { inside = ($0 == "```sh"); next } inside' "$root/docs/bots.md" >"$work/guide.sh"

cd "$work/home"
env -u CARGO_TARGET_DIR -u SPIELWERK_BOTS PATH="$work/bin:$PATH" XDG_DATA_HOME="$work/data" CARGO_NET_OFFLINE=true \
    bash -euo pipefail "$work/guide.sh" 2>&1 | tee "$work/output"

# A command can exit with 0 and still not do what the guide says.
expect() {
    local found
    found=$(grep -Ec -- "$2" "$work/output" || true)
    [ "$found" -eq "$1" ] || { echo "expected $1 lines like /$2/, found $found" >&2; exit 1; }
}
expect 3 'passes all [0-9]+ checks'
expect 1 '^mybot .*checkers duell'
expect 2 '"result":\{"bestmove":"'
expect 1 '^Depth 6,'
expect 1 '"result":.*"depth":2,'
expect 0 '"error"|[Ff]orfeited'
echo "The guide's commands all work."
