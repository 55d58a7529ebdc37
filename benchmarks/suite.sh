#!/usr/bin/env bash
# suite.sh TOOL [COUNT]: times a suite of COUNT validations (default 1000), and then the same suite unchanged.
# Each job has its own copy of a function and a summary from examples/libc, taken in turn, on buffers of 3.
set -euo pipefail
tool=$(realpath "$1")
examples=$(realpath "$(dirname "$0")/../examples/libc")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

functions=("$examples"/*/concrete.c)
for ((i = 0; i < ${2:-1000}; ++i)); do
  source=${functions[i % ${#functions[@]}]%/*}
  cp -r "$source" "job$i"
  printf 'summ %s.c\narraysize 3\nexpect exact\n' "${source##*/}" >>"job$i/config.txt"
done

TIMEFORMAT='%R s, of CPU time %U s user and %S s system'
for run in first unchanged; do
  echo -n "$run: "
  time "$tool" suite . --quiet --jobs 2
done
