#!/usr/bin/env bash
# shellcheck source=../tool/harness.sh
source "${0%/*}/../tool/harness.sh"
cases=$checkout/unittests/cases/prove

test_folder() {
  mkdir -p programs/below
  cp "$cases/parity.c" programs
  cp "$cases/unsigned-wrap.c" programs/below
  exits 1 "$tool" prove programs --results out --json all.json
  has out.log '2 files: 1 TRUE, 1 FALSE, 0 UNKNOWN, 0 errors'
  has out/result.log 'loop invariant in main: (x - 1) % 4 == 0'
  has out/result.log 'unsigned-wrap.c:9'
  has all.json '"programs/below/unsigned-wrap.c": {'
  echo 'int main( {' >programs/broken.c
  exits 2 "$tool" prove programs
  has out.log '3 files: 1 TRUE, 1 FALSE, 0 UNKNOWN, 1 error'
  has result.log 'broken.c:1'
}

test_counterexample_files() {
  for witness in witness.graphml witness.yml; do
    exits 1 "$tool" prove "$cases/unsigned-wrap.c" --engine spacer --witness $witness --emit-test test.c
    exits 0 "$tool" witness -w $witness "$cases/unsigned-wrap.c"
  done
  has test.c __VERIFIER_nondet_int
}

test_clauses() {
  exits 0 "$tool" prove "$cases/recursion.c" --emit-chc clauses.smt2
  has clauses.smt2 '(set-logic HORN)'
  has out.log 'summary of add:'
}

test_config_and_task() {
  cp "$cases/parity.c" .
  printf 'lib parity.c\nengine learner\nmoduli 2,3\nsvm-c 0.5\n' >config.txt
  exits 0 "$tool" prove -config config.txt --json -
  has out.log '"engine": "learner"'
  echo 'CHECK( init(main()), LTL(G ! call(reach_error())) )' >unreach-call.prp
  printf 'format_version: "2.0"\ninput_files: parity.c\nproperties:\n  - property_file: unreach-call.prp\n' >task.yml
  exits 0 "$tool" prove task.yml
}

test_suite_and_reports() {
  mkdir -p jobs/parity jobs/wrap
  cp "$cases/parity.c" jobs/parity
  cp "$cases/unsigned-wrap.c" jobs/wrap
  printf 'command prove\nlib parity.c\n' >jobs/parity/config.txt
  printf 'command prove\nlib unsigned-wrap.c\nexpect false\n' >jobs/wrap/config.txt
  exits 0 "$tool" suite jobs --jobs 1 --html suite.html --sarif suite.sarif
  grep -A3 'data-at="0:8"' suite.html >line.log
  has line.log '(x - 1) % 4 == 0'
  has suite.sarif reach-error
  exits 1 "$tool" -config jobs/parity/config.txt --expect false
  exits 1 "$tool" prove jobs --junit folder.xml
  has folder.xml 'tests="2" failures="1"'
}

test_bad_calls() {
  cp "$cases/parity.c" .
  mkdir empty
  exits 2 "$tool" prove
  exits 2 "$tool" prove empty
  has err.log 'no .c file'
  exits 2 "$tool" prove parity.c empty
  exits 2 "$tool" prove . --emit-chc clauses.smt2
  exits 2 "$tool" prove parity.c --emit-chc parity.c
  exits 2 "$tool" prove parity.c --svm-c 0
  exits 2 "$tool" prove parity.c --engine oracle
}

test_manual_has_each_option() {
  exits 0 "$tool" prove --help
  for option in $(sed -n '/^Search:/,/^$/s/^  \(--[a-z-]*\).*/\1/p' out.log) --emit-chc; do
    has "$checkout/docs/prove.md" "\`$option"
  done
}

"test_$2"
