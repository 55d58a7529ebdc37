# Sourced by a script of tests. SCRIPT TOOL NAME runs its function test_NAME in a new folder, and
# summbv_add_script_tests makes a test of each.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
tool=$1
checkout=$(realpath "${BASH_SOURCE[0]%/*}/../..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
shopt -s nullglob dotglob

fail() {
  echo "FAILED: $*"
  tail -n +1 -- *.log
  exit 1
}

# exits STATUS COMMAND...
exits() {
  local status=0
  "${@:2}" >out.log 2>err.log || status=$?
  [[ $status == "$1" ]] || fail "exit $status, expected $1: ${*:2}"
}

has() { grep -qF -- "$2" "$1" || fail "$1 lacks $2"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "$1 has $2"; }
