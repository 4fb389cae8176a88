#!/usr/bin/env bash
# Under qemu-user, the NEON kernels agree with the portable ones, and the engine searches exactly as it does here.
#
# Usage: arm.sh SEARCHES, which is this machine's build of the engine's example. Needs what .ci/cross names for ARM.
set -euo pipefail

expected=$("${1:?usage: arm.sh SEARCHES}")
cross=$(dirname "$0")/../../.ci/cross
engine=(--quiet --locked --package spielwerk-engine)

"$cross" arm test "${engine[@]}" --lib the_fast_kernel | grep 'test result: ok. [1-9]'
diff <(echo "$expected") <("$cross" arm run "${engine[@]}" --example searches)
echo "ARM gives the same $(wc -l <<<"$expected") searches."
