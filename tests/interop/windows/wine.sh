#!/usr/bin/env bash
# Runs a command with a new Wine prefix, and afterwards ends whatever is left in that prefix.
#
# Usage: wine.sh COMMAND...     Needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.
set -euo pipefail

WINEPREFIX=$(mktemp -d)
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
# Wine is not to offer .NET or a browser, or to write menu entries.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY SPIELWERK_BOTS SPIELWERK_TOKEN XDG_CACHE_HOME XDG_DATA_HOME

# These two start Wine's own processes, which would otherwise inherit a test's pipes and hold them open.
wineserver --persistent
wineboot --init >/dev/null 2>&1
missing=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$missing" ] || x86_64-w64-mingw32-gcc -shared -o "$missing" "$(dirname "$0")/bcryptprimitives.c" -ladvapi32
"$@"
