#!/usr/bin/env bash
# end_to_end.sh TOOL case|round_trip|statuses PATH
source "${0%/*}/../tool/harness.sh"

# expect STATUSES TEXT WORDS...: summbv exits with one of the statuses, and prints the text.
expect() {
  local status=0
  "$tool" "${@:3}" >"$folder/output" 2>&1 || status=$?
  [[ $status =~ ^($1)$ ]] && grep -qF -- "$2" "$folder/output" && return
  echo "summbv ${*:3}: exit $status; expected $1 and '$2'"
  cat "$folder/output"
  exit 1
}

# Enters the folder of a case, and sets `words` from its ARGS line.
read_case() {
  cd "$(dirname "$1")"
  read -ra words <<<"$(sed -n "s/.*ARGS: //p" "$1")"
  words=("${words[@]/#\{\}/$(basename "$1")}")
}

test_case() {
  read_case "$1"
  if grep -q "EXPECT: CONFIRMED" "$1"; then
    expect 0 '"result": "CONFIRMED"' "${words[@]}" --json -
  else
    expect '241|242|245|250' '"result": "REFUTED"' "${words[@]}" --json -
  fi
}

test_round_trip() {
  read_case "$1"
  local word previous="" starts=() of_summaries='--summarize'
  [[ ${words[*]} == *--entry* ]] || of_summaries+='|--arraysize'
  for word in "${words[@]:1}"; do
    [[ $word =~ ^(--no-fuzz|--keep-going|$of_summaries)$ || $previous =~ ^($of_summaries)$ ]] || starts+=("$word")
    previous=$word
  done
  for witness in "$folder"/witness.{graphml,yml}; do
    expect 1 FALSE "${words[@]}" --witness "$witness"
    expect 0 CONFIRMED witness -w "$witness" "${starts[@]}"
  done
}

test_statuses() {
  cd "$1"
  local program=ref/program.c changed=$folder/changed.graphml
  echo 'CHECK( init(main()), LTL(G ! call(reach_error())) )' >"$folder/reach.prp"
  expect 0 "on LP64" witness -64 -w values.graphml -p "$folder/reach.prp" $program reach_error
  expect 0 "__VERIFIER_nondet_int() gives 21" witness -32 --witness=values.graphml $program --trace
  expect 0 "edge has-x -> has-y" witness -v -w values.graphml $program
  expect 0 "summbv " witness -v
  expect 0 "Exit status" witness --help
  expect 250 "segment 3" witness -w wrong-branch.yml $program
  expect 242 "as far as 'has-y'" witness -w wrong-values.graphml $program

  change() { sed "$1" values.graphml >"$changed"; }
  change 's/y == (21)/z == 21/'
  expect 244 "undeclared identifier 'z'" witness -w "$changed" $program
  change 's/>12</>14</'
  expect 245 "the property is violated" witness -w "$changed" $program
  change 's/y == (21)/y++/'
  expect 247 "changed.graphml:21" witness -w "$changed" $program
  change 's/>12</>14</; s/(21)/(22)/'
  expect 250 "no violation" witness -w "$changed" $program
  change '22q'
  expect 2 "changed.graphml:22" witness -w "$changed" $program

  echo '<graphml><graph><node id="a"><data key="entry">true</data></node>' \
    '<node id="b"><data key="violation">true</data></node><edge source="a" target="b"/></graph></graphml>' >"$changed"
  echo 'void* malloc(unsigned); int main(void) { for (;;) *(char*)malloc(1) = 1; }' >"$folder/hoards.c"
  expect 251 "memory cap" witness -w "$changed" "$folder/hoards.c" --max-memory 32

  expect 2 "cannot read" witness -w missing.graphml $program
  expect 3 "no witness" witness $program
  expect 4 "cannot read" witness -w values.graphml missing.c
  expect 4 "values.graphml:1" witness -w waypoints.yml values.graphml
  expect 2 ".graphml, .yml or .yaml" check $program --witness "$folder/witness.txt"
}

"test_$2" "$3"
