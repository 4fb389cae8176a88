#!/bin/bash
# Tests the Python wheel: alone in a fresh virtual environment, and then with its extras.
#
# Usage: python.sh SPIELWERK WHEEL
set -euo pipefail

binary=$(realpath "${1:?usage: python.sh SPIELWERK WHEEL}")
wheel=$(realpath "${2:?usage: python.sh SPIELWERK WHEEL}")
root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
ln -s "$binary" venv/bin/spielwerk
export PATH=$scratch/venv/bin:$PATH PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1 OPENBLAS_NUM_THREADS=1
unset SPIELWERK_TOKEN PYTHONPATH

pip install --quiet --no-index "$wheel"
spielwerk bot check "exec:python3 '$root/gui-adapters/python/examples/alphabeta_bot.py'" --game checkers --time-margin 30000

pip install --quiet --constraint "$root/.ci/requirements.txt" "${wheel}[numpy,gymnasium,pettingzoo]" pytest
# Only a hang reaches the limit.
timeout --kill-after 10 1200 pytest --quiet -p no:cacheprovider "$root/gui-adapters/python/tests"
