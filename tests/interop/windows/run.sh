#!/usr/bin/env bash
# Builds for Windows, and tests the binary and the CheckerBoard DLL under Wine.
#
# Usage: run.sh SPIELWERK [FLAGS OF pytest], with this machine's binary to compare with.
# Needs what .ci/cross and wine.sh name, pytest and pydraughts.
set -euo pipefail

SPIELWERK=$(realpath "${1:?usage: run.sh SPIELWERK}")
cd "$(dirname "$0")/../../.."
.ci/foreign-builds windows
export SPIELWERK WINDOWS_BUILD=$PWD/target/cross/x86_64-pc-windows-gnu/debug PYTHONDONTWRITEBYTECODE=1
# Only a hang reaches the limit.
tests/interop/windows/wine.sh timeout 900 python3 -m pytest -q -p no:cacheprovider tests/interop/windows "${@:2}"
