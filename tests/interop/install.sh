#!/usr/bin/env bash
# Installs Spielwerk into ROOT as a stranger would, away from the checkout, and tries what the binary has to carry with it.
#
#   tests/interop/install.sh git|packages ROOT [FLAGS OF cargo install]     needs git, curl, make and cc
set -euo pipefail

from=${1:?usage: install.sh git|packages ROOT}
root=$(realpath -m "${2:?usage: install.sh git|packages ROOT}")
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
# A shared target folder could yield a stale binary.
unset CARGO_TARGET_DIR SPIELWERK_BOTS SPIELWERK_TOKEN
cd "$work"

case $from in
git)
    cargo install --quiet --locked --git "file://$checkout" spielwerk --root "$root" "${@:3}"
    ;;
packages)
    (cd "$checkout" && cargo package --quiet --workspace --no-verify --target-dir "$work/packed")
    for package in packed/package/*.crate; do tar -xzf "$package"; done
    # These stand in for the registry that would have the siblings.
    patches=()
    for folder in spielwerk-[a-z]*; do
        patches+=(--config "patch.crates-io.${folder%-*}.path='$work/$folder'")
    done
    cargo install --quiet "${patches[@]}" --path spielwerk-[0-9]* --root "$root" "${@:3}"
    ;;
*)
    echo "error: install from git or packages, not $from" >&2
    exit 2
    ;;
esac

mkdir home && cd home
export PATH="$root/bin:$PATH" XDG_DATA_HOME=$PWD
expect() {
    local printed
    printed=$("${@:2}")
    grep -q -- "$1" <<<"$printed" || { echo "error: \`${*:2}\` printed no \`$1\`: $printed" >&2; exit 1; }
}

for position in '"checkers"' '"duell"' '"puff","position":"W:Wbar=15:Bbar=15:dice=42"' '"backgammon","moves":["W43"]'; do
    expect '"bestmove":"' spielwerk <<<"{\"cmd\":\"go\",\"depth\":2,\"game\":$position}"
done
expect '"mate_plies":61' spielwerk <<<'{"cmd":"go","game":"checkers","position":"W:WK19,K23:B12,K28","depth":2}'

spielwerk evo example >LIGA.DAT
spielwerk evo run LIGA --quiet
expect '<table' cat LIGA.HTM

spielwerk web --port 0 >web.log 2>&1 &
until page=$(grep -som1 'http://[0-9.:]*' web.log); do kill -0 $! && sleep 0.1 || exit 1; done
expect '<title>Spielwerk' curl -fsS --noproxy '*' "$page"
expect 'import ' curl -fsS --noproxy '*' "$page/main.js"

spielwerk bot new rusty --lang rust
cargo build --quiet --offline --release --manifest-path rusty/Cargo.toml
spielwerk bot new plain --lang c
make -s -C plain
for library in rusty/target/release/librusty.so plain/libplain.so; do
    expect '"bestmove":"' spielwerk serve --plugin "mine=$library" <<<'{"cmd":"go","game":"duell","bot":"mine"}'
done
echo "Installed from $from, it searches each game, runs EVO, serves the page and loads new plugins."
