#!/usr/bin/env bash
# Installs each file of a release in a fresh place, with no Rust on the PATH, and runs its main job.
#
# Usage: release.sh DIR, which .ci/release has filled. Needs Python with venv, npm, unzip and what windows/wine.sh names.
set -euo pipefail

dist=$(realpath "${1:?usage: release.sh DIR}")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(cd "$dist" && sha256sum --quiet --check SHA256SUMS)
cd "$work"
PATH=$(tr : '\n' <<<"$PATH" | while read -r folder; do [ -e "$folder/cargo" ] || echo "$folder"; done | paste -sd:):/usr/bin
unset SPIELWERK_BOTS SPIELWERK_TOKEN PYTHONPATH
export XDG_DATA_HOME=$work

# Black has one move, which takes two men.
position='B:W18,26:B15,1'
expect() { grep -q -- "$1" || { echo "error: $2 gave no $1" >&2; exit 1; }; }
# The plugins lie beside the program.
searches() {
    for bot in spielwerk greedy mcts; do
        printed=$("$@" <<<"{\"cmd\":\"go\",\"game\":\"checkers\",\"position\":\"$position\",\"bot\":\"$bot\",\"depth\":2}")
        expect '"bestmove":"15x22x31"' "$bot" <<<"$printed"
    done
    printed=$("$@" match backgammon --bot spielwerk --bot random --games 2 --depth 1 --json)
    expect '"games":2' "a match" <<<"$printed"
}
export -f expect searches
export position

echo "== Linux"
tar --extract --file "$dist"/*-linux-*.tar.gz
searches ./*-linux-*/spielwerk

echo "== Windows, under Wine"
unzip -q "$dist"/*-windows-*.zip
x86_64-w64-mingw32-gcc -o host.exe "$here/windows/checkerboard_host.c"
"$here/windows/wine.sh" bash -euc '
    searches wine ./*-windows-*/spielwerk.exe
    for variant in english:21 italian:22 pool:23 russian:25 brazilian:26; do
        wine host.exe ./*-windows-*/checkerboard/spielwerk-"${variant%:*}".dll <<<"command get gametype" |
            expect "^1 ${variant#*:}" "the DLL for ${variant%:*}"
    done'

echo "== The wheel"
python3 -m venv venv
venv/bin/pip install --quiet --no-index "$dist"/*.whl
venv/bin/python - <<END | expect 15x22x31 "the Python client"
import spielwerk
with spielwerk.spawn() as engine:
    print(engine.call("go", game="checkers", position="$position")["bestmove"])
END
(
    PATH=$work/venv/bin:$PATH XDG_CACHE_HOME=$work
    export XDG_CACHE_HOME
    spielwerk bot new mine --lang python >/dev/null
    printed=$(spielwerk bot check ./mine --game checkers --time-margin 60000)
    expect 'passes all' "a bot in Python" <<<"$printed"
)

echo "== The npm package"
mkdir app && cd app
echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund "$dist"/*.tgz
node --input-type=module - <<END | expect 15x22x31 "the engine as WebAssembly"
import { open } from 'spielwerk/wasm';
const engine = await open();
console.log((await engine.call('go', { game: 'checkers', position: '$position' })).bestmove);
await engine.close();
END
echo "All four install and play."
