#!/bin/bash
# Plays whole games with the real XBoard, GNU Backgammon and pydraughts.
#
# Usage: adapters.sh SPIELWERK
# Needs Debian's xboard, xvfb, xauth, xdotool and gnubg, and a Python (PYTHON, or python3) with pydraughts and our package.
set -euo pipefail

binary=$(realpath "${1:?usage: adapters.sh SPIELWERK}")
here=$(dirname "$(realpath "$0")")
python=${PYTHON:-python3}
PATH=$PATH:/usr/games

for program in "$python" xboard xvfb-run xauth xdotool gnubg; do
    command -v "$program" >/dev/null || { echo "error: $program is not installed" >&2; exit 1; }
done
"$python" -c 'import draughts, spielwerk'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PYTHONDONTWRITEBYTECODE=1
unset SPIELWERK_TOKEN
cd "$scratch"

# Only a hang reaches the limit.
check() {
    echo "== $1"
    timeout --kill-after 10 600 "${@:2}" "$python" "$here/$1.py" "$binary"
}
screen=(xvfb-run --auto-servernum --server-args "-screen 0 1280x1024x24")

check hub_play
check draughts_rules
check dxp_play
check gnubg_play
check xboard_games "${screen[@]}"
check xboard_clicks "${screen[@]}"
echo "All peers played, in $SECONDS seconds."
