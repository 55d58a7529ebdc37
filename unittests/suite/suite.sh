#!/usr/bin/env bash
# The tests of `summbv suite`.
# shellcheck source=../tool/harness.sh
source "${BASH_SOURCE[0]%/*}/../tool/harness.sh"

# suite STATUS WORD...
suite() { exits "$1" "$tool" suite "${@:2}"; }
# row PATTERN: the table has a line that starts so, with any number of spaces for each one.
row() { grep -qE -- "^${1// / +}" out.log || fail "no row like '$1'"; }
cached() { row "[a-z]+ $1 .*\(cached\)"; }
ran() { row "[a-z]+ $1 .*[0-9] s$"; }

# job NAME LINE...
job() {
  mkdir -p "$1"
  printf '%s\n' "${@:2}" >"$1/config.txt"
}

# validation NAME SUMMARY LINE...: of a function that returns x & 1.
validation() {
  job "$1" 'func f.c' 'summ s.c' "${@:3}"
  echo 'int f(int x) { return x & 1; }' >"$1/f.c"
  echo "int f(int x) { return $2; }" >"$1/s.c"
}

# program NAME BODY LINE...
program() {
  job "$1" 'command check' 'lib p.c' "${@:3}"
  echo "int main(void) { int x = __VERIFIER_nondet_int(); $2; }" >"$1/p.c"
}

endless='for (unsigned long i = 0;; ++i) if (i == -1) return 0'

# stuck NAME LINE...: a job whose compiler waits for ever, on a header that is a pipe.
stuck() {
  job "$1" 'command check' 'lib p.c' "${@:2}"
  mkfifo "$1/pipe.h"
  echo '#include "pipe.h"' >"$1/p.c"
}

# await COMMAND...
await() {
  for _ in {1..1200}; do
    "$@" && return
    sleep 0.05
  done
  fail "waited in vain for: $*"
}
worker_of() { pgrep -P "$1" -f "$2/config.txt" >worker; }
has_ended() { [[ $(ps -o stat= -p "$1") != [^Z]* ]]; }

test_compares_verdicts() {
  validation j/exact 'x % 2 != 0' 'expect exact'
  validation j/over 'sym_var(8)' 'expect over'
  validation j/plain '!!(x & 1)' 'maxvalue 1 9'
  validation j/wrong 'x % 2' 'expect neither'
  program j/safe 'return x & 1'
  program j/unsafe 'return 1 / x' 'expect FALSE'
  program j/kind 'int a[2]; return a[x] = 0' 'expect valid-deref'
  suite 0 j
  row 'passed j/exact validate Exact exact'
  row 'passed j/over validate Over-approximation over'
  row 'passed j/plain #2 validate Exact'
  row 'passed j/wrong validate Neither neither'
  row 'passed j/safe check TRUE'
  row 'passed j/unsafe check FALSE false'
  row '8 passed, in'

  validation j/exact 'sym_var(8)' 'expect exact'
  validation j/wrong 'x & 1' 'expect neither'
  program j/safe 'return 1 / x'
  program j/kind 'return 1 / x' 'expect valid-deref'
  suite 1 j --quiet --json j.json
  row 'failed j/exact validate Over-approximation exact'
  row 'failed j/wrong validate Exact neither'
  row 'failed j/kind check FALSE valid-deref'
  row '4 failed, 4 passed'
  has out.log '$ summbv check -config j/safe/config.txt'
  has out.log 'error: division by zero'
  lacks out.log j/plain
  has j.json '"result": "failed"'
}

test_a_config_names_its_command() {
  program p 'return 1 / x'
  exits 1 "$tool" -config p/config.txt
  has out.log 'FALSE: 1 finding'
  exits 0 "$tool" -config p/config.txt --expect division-by-zero --witness w.yml
  exits 1 "$tool" check p/p.c --expect true
  exits 2 "$tool" check p/p.c --expect exact
  has err.log "'exact' is not one of true, false, unknown"

  job j/witness 'command witness' 'lib ../../p/p.c' 'witness ../../w.yml' 'expect confirmed'
  job j/nameless 'lib ../../p/p.c' 'entry main'
  job j/mistyped 'keep-goign' 'command check'
  job j/other 'command suite'
  mkdir j/yaml
  printf 'command: check\nlib: ../../p/p.c\nexpect: false\n' >j/yaml/config.yaml
  cp p/config.txt j/one.config.txt
  cp p/p.c j
  suite 2 j
  row 'passed j/witness witness CONFIRMED confirmed'
  row 'passed j/yaml/config.yaml check FALSE false'
  row 'failed j/one.config.txt check FALSE'
  has out.log "add the line 'command check'"
  has out.log "did you mean 'keep-going'"
  has out.log "j/other/config.txt:1: error: command: 'suite' is not one of"
  echo '- nonsense' >w.yml
  suite 2 j/witness
  row 'error j/witness witness'
}

test_runs_tasks() {
  cp -r "$checkout/examples/suite/tasks" t
  echo 'CHECK( init(main()), LTL(F end) )' >t/termination.prp
  printf '%s\n' 'input_files: release.c' 'properties:' \
    '- {property_file: termination.prp, expected_verdict: true}' \
    '- {property_file: unreach-call.prp, expected_verdict: true}' >t/more.yml
  printf 'on: push\njobs: {test: {with: {input_files: a}}}\n' >t/workflow.yml
  suite 0 t
  row 'passed t/release.yml:valid-memsafety check FALSE valid-free'
  row 'passed t/transfer.yml:unreach-call prove TRUE true'
  row 'passed t/more.yml:unreach-call prove TRUE true'
  row 'skipped t/more.yml:termination'
  row '1 skipped, 3 passed'
  suite 0 t/more.yml --reachability check
  row 'passed t/more.yml:unreach-call check TRUE true'

  sed -i 's/valid-free/valid-deref/' t/release.yml
  suite 1 t --match '*release*'
  row '1 failed, in'
  echo 'CHECK( init(main()), LTL(G valid-deref) )' >t/valid-memsafety.prp
  suite 1 t/release.yml
  row 'failed t/release.yml:valid-memsafety check TRUE'

  echo 'not a property' >t/termination.prp
  sed -i 's/true/perhaps/' t/transfer.yml
  printf 'input_files: [a.c\n' >t/broken.yml
  suite 2 t --exclude '*release*'
  row '3 errors, 1 passed'
  has out.log 'transfer.yml:5: error: expected_verdict is neither true nor false'
}

test_runs_proofs() {
  cp -r "$checkout/examples/suite/tasks" t
  job t/config 'command prove' 'lib ../transfer.c' 'engine learner' 'expect true'
  sed 's/to += amount/to += amount + (amount == 77)/' t/transfer.c >t/wrong.c
  sed 's/transfer.c/wrong.c/' t/transfer.yml >t/wrong.yml
  # Only check starts at another function.
  echo 'CHECK( init(start()), LTL(G ! call(reach_error())) )' >t/start.prp
  echo 'void start(void) {}' >t/start.c
  sed 's/transfer.c/start.c/; s/unreach-call/start/' t/transfer.yml >t/start.yml
  suite 1 t
  row 'passed t/config prove TRUE true'
  row 'failed t/wrong.yml:unreach-call prove FALSE true'
  row 'passed t/start.yml:start check TRUE true'
  has out.log '= 77'
  suite 1 t --html page.html && cached t/config
  has page.html 'remark invariant'
}

test_finds_each_job_once() {
  program 'j/a b/é' 'return 0'
  program j/.hidden 'return 0'
  program ./-dash 'return 0'
  ln -s .. j/loop
  suite 0 j ./j/ 'j/a b/é/config.txt' ./-dash --list
  [[ $(wc -l <out.log) == 2 ]] || fail 'not two jobs'
  has out.log "summbv check -config 'j/a b/é/config.txt'"
  suite 0 .
  row '2 passed'

  mkdir empty
  suite 2 empty && has err.log 'no jobs were found'
  suite 2 absent && has err.log 'cannot read absent'
  suite 2 j --match nothing && has err.log 'leave no job'
  suite 2 && has err.log 'no folder of jobs'
  suite 2 j --shard 0/2 && has err.log '--shard'
  suite 2 j --shard 3/2 && has err.log '--shard'
  suite 2 j --html 'j/a b/é/p.c' && has err.log 'it is an input'
  suite 2 j --cache 'j/a b/é/p.c' && has err.log 'cannot make the cache'
}

test_finds_jobs_as_windows_saves_them() {
  cp -r "$checkout/examples/suite/tasks" j
  rm j/*.yml
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$checkout/examples/suite/tasks/release.yml"; } >j/RELEASE.YML
  printf '\xef\xbb\xbfcommand\tcheck\r\nlib release.c\r\nexpect false' >j/Config.TXT
  suite 0 j
  row 'passed j/RELEASE.YML:valid-memsafety check FALSE valid-free'
  row 'passed j/Config.TXT check FALSE false'
}

test_passes_options_on() {
  program j 'return 1 / (OWN + SUITE + sizeof(long) - 7)' 'D OWN=1' 'data-model LP64'
  suite 0 j -DSUITE=2
  suite 1 j -DSUITE=2 --data-model ILP32
}

test_runs_only_what_has_changed() {
  validation j/a 'x & MASK' 'I first' 'I second'
  validation j/b 'x & 1'
  mkdir j/a/first j/a/second
  echo '#include "inner.h"' >j/a/second/outer.h
  echo '#define MASK 1' >j/a/second/inner.h
  sed -i '1i #include <outer.h>' j/a/s.c
  suite 0 j && ran j/a && ran j/b
  touch j/a/* j/b/*
  suite 0 j && cached j/a && cached j/b

  # The same size and the same time.
  cp -p j/a/second/inner.h before
  echo '#define MASK 3' >j/a/second/inner.h
  touch -r before j/a/second/inner.h
  suite 1 j && ran j/a && cached j/b
  suite 1 j --html page.html && cached j/a
  has out.log 'The two differ'
  has page.html 'x &amp; MASK'
  suite 1 j --rerun failed && ran j/a && cached j/b
  suite 1 j --rerun all && ran j/b

  # A new header that hides the one that was used.
  echo '#define MASK 1' >j/a/first/outer.h
  suite 0 j && ran j/a && cached j/b
  echo 'maxvalue 3' >>j/b/config.txt
  suite 0 j && cached j/a && ran j/b
  suite 0 j -DOTHER && ran j/a

  cp "$tool" summbv
  exits 0 ./summbv suite j && cached j/a
  echo >>summbv
  exits 0 ./summbv suite j && ran j/a && ran j/b

  for entry in .summbv-cache/*.json; do truncate -s 100 "$entry"; done
  suite 0 j && ran j/a
  suite 0 j --no-cache && ran j/a
  rm j/b/f.c
  suite 2 j && cached j/a
}

test_watches_what_a_saved_job_names() {
  validation v 'x & MASK'
  database() { echo "[{\"directory\": \"$PWD/v\", \"file\": \"s.c\", \"command\": \"cc $1 s.c\"}]" >v/flags.json; }
  database -DMASK=1
  exits 0 "$tool" -config v/config.txt --compile-commands v/flags.json -o saved.c --results j
  job j 'binary saved.test'
  suite 0 j && ran j
  suite 0 j && cached j
  database -DMASK=3
  suite 1 j && ran j
}

test_watches_the_headers_that_a_database_forces() {
  mkdir old
  program old/j 'return 1 / DIVISOR' 'compile-commands flags.json'
  mkdir old/j/inc
  echo '#define DIVISOR 1' >old/j/inc/config.h
  echo '[{"directory": ".", "file": "p.c", "command": "cc -Iinc -include config.h p.c"}]' >old/j/flags.json
  exits 0 env -C old "$tool" suite j
  cp -r old new
  echo '#define DIVISOR 0' | tee old/j/config.h >new/j/inc/config.h
  exits 1 env -C old "$tool" suite j
  exits 1 env -C new "$tool" suite j
}

test_spares_what_its_jobs_read() {
  cp -r "$checkout/examples/suite/tasks" t
  suite 2 t/release.yml --junit t/release.c && has err.log 'it is an input'
  program j 'return KEPT'
  echo '#define KEPT 0' >j/kept.h
  sed -i '1i #include "kept.h"' j/p.c
  for _ in first cached; do suite 2 j --junit j/kept.h && has err.log 'it is an input'; done
  has j/kept.h KEPT
}

test_refuses_a_task_that_would_be_misread() {
  cp -r "$checkout/examples/suite/tasks" t
  rm t/*.yml
  local rest='properties: [{property_file: valid-memsafety.prp}]'
  printf '%s\n' 'input_file: release.c' "$rest" >t/slip.yml
  printf '%s\n' 'input_files: release.c' "$rest" 'data_model: ILP32' >t/level.yml
  printf '%s\n' 'input_files: release.c' "$rest" 'x: &d {data_model: ILP32}' 'options: {<<: *d}' >t/merge.yml
  suite 2 t
  has out.log "did you mean 'input_files'"
  has out.log "'data_model' does not belong here"
  has out.log 'merge keys are not supported'

  printf '%s\n' 'input_files: release.c' "$rest" >t/right.yml
  echo 'CHECK( init(main()), LTL(G valid-dref) )' >t/valid-memsafety.prp
  suite 2 t/right.yml && row '1 error'
  echo 'CHECK( init(main()), LTL(F end) )' >t/valid-memsafety.prp
  suite 2 t/right.yml && has err.log 'every job would be skipped'
}

test_an_interrupted_job_meets_no_expectation() {
  program j "$endless" 'expect unknown'
  "$tool" -config j/config.txt -debug >out.log 2>err.log &
  await grep -q searching err.log
  kill -TERM $!
  local status=0
  wait $! || status=$?
  [[ $status == 3 ]] || fail "exit $status, expected 3"
}

test_a_new_checkout_keeps_its_results() {
  mkdir old
  cp -r "$checkout/examples" old
  exits 0 env -C old "$tool" suite examples/suite
  mv old new
  exits 0 env -C new "$tool" suite examples/suite
  ! grep -q '[0-9] s$' out.log || fail 'a job has run again'
}

test_watches_the_headers_of_every_command() {
  mkdir j
  echo '#define LIMIT 1' >j/limit.h
  printf '#include "limit.h"\nint main(void) { if (LIMIT > 0) reach_error(); }\n' >j/p.c
  exits 1 "$tool" check j/p.c --witness j/w.yml
  for command in check prove; do printf 'command %s\nlib p.c\n' $command >j/$command.config.txt; done
  printf 'command witness\nlib p.c\nwitness w.yml\nexpect refuted\n' >j/witness.config.txt
  suite 1 j && row '3 failed'
  suite 1 j && has out.log '3 from the cache'
  echo '#define LIMIT 0' >j/limit.h
  suite 0 j && lacks out.log cache
}

test_a_limit_costs_one_job() {
  program j/fine 'return 0'
  program j/slow "$endless" 'timeout 0.2'
  program j/large 'for (;;) { char* p = malloc(1 << 16); memset(p, x, 1 << 16); }' 'max-memory 1M' 'no-fuzz'
  stuck j/stuck 'timeout 0.1'
  suite 3 j
  row '3 unknown, 1 passed'
  has out.log 'time-out after 0.2 s'
  has out.log 'the memory cap of 1 MB'
  has out.log 'did not end in'

  suite 3 j --exclude j/stuck && cached j/slow
  suite 3 j --exclude j/stuck --rerun unknown && ran j/slow && cached j/fine
}

test_a_compiler_that_outgrows_the_cap_is_ended() {
  job j 'command check' 'lib p.c' 'max-memory 1M'
  {
    echo '#define A0 1,'
    for i in {1..30}; do echo "#define A$i A$((i - 1)) A$((i - 1))"; done
    echo 'int a[] = {A30};'
  } >j/p.c
  suite 3 j
  has out.log 'MB of memory'
}

test_a_crash_costs_one_job() {
  stuck j/a 'expect unknown'
  program j/b 'return 0'
  "$tool" suite j --jobs 1 >out.log &
  await worker_of $! j/a
  kill -KILL "$(<worker)"
  wait $! && fail 'the suite passed'
  row '1 unknown, 1 passed'
  has out.log 'its process was ended by SIGKILL'
}

test_resumes() {
  program j/a 'return 0'
  stuck j/b
  program j/c 'return 0'
  for signal in TERM KILL; do
    rm -rf .summbv-cache
    TMPDIR=$PWD "$tool" suite j --jobs 1 --junit $signal.xml >out.log &
    await worker_of $! j/b
    kill -$signal $!
    wait $! && fail 'the suite passed'
    await has_ended "$(<worker)"
    suite 0 j --exclude j/b && cached j/a && ran j/c
  done
  has TERM.xml 'tests="3" failures="0" errors="2"'
}

test_shards_merge() {
  for i in {1..10}; do program "j/$i" "return 1 / (x ? $i - 7 : 1)"; done
  suite 1 j --no-cache --junit whole.xml
  suite 1 j --shard 1/3 --results r && row '1 failed, 3 passed in shard 1/3'
  suite 0 j --shard 2/3 --results r
  suite 0 j --shard 3/3 --results r
  suite 0 j --shard 11/12 --json none.json && row 'no jobs'
  suite 0 j --exclude j/1 --shard 3/4 --json other.json --match 'j/[2-6]'
  suite 0 j --shard 2/3 -DOTHER --json options.json
  # Another machine has no sources.
  rm -r j
  suite 1 --merge r/suite-{3,1,2}-of-3.json --junit merged.xml --html page.html
  row '1 failed, 9 passed'
  has page.html '7 - 7'
  diff <(sed 's/ time="[^"]*"//' whole.xml) <(sed 's/ time="[^"]*"//' merged.xml) || fail 'the merge differs'

  suite 2 --merge r/suite-{2,3}-of-3.json && row 'error shard 1/3'
  suite 2 --merge r/*.json other.json && has out.log 'or are of other jobs'
  suite 2 --merge r/suite-{1,3}-of-3.json options.json && has out.log 'or are of other jobs'
  suite 2 --merge r/suite-{2,2}-of-3.json && has err.log 'shard 2/3 is given twice'
  suite 2 --merge r/*.json --timeout 1 && has err.log 'no meaning with --merge'
  suite 2 --merge whole.xml && has err.log 'this is not JSON'
  echo '{"result": "TRUE"}' >bad.json
  suite 2 --merge bad.json && has err.log 'this is not what suite --json'
  sed 's/"status": "passed"/"status": "fine"/' r/suite-2-of-3.json >bad.json
  suite 2 --merge bad.json && has err.log "'status' is missing or wrong"
}

test_merges_single_commands() {
  validation v 'x & 1'
  program p 'return 1 / x'
  exits 0 "$tool" -config v/config.txt --record v.json
  exits 1 "$tool" check p/p.c --record p.json
  suite 1 --merge v.json p.json
  row 'failed p/p.c check FALSE'
  row 'passed v/s.c validate Exact'
}

test_a_slurm_task_runs_its_shard() {
  for i in 1 2 3; do program j/$i 'return 0'; done
  exits 0 env SUMMBV="$tool" SLURM_ARRAY_TASK_ID=2 "$checkout/examples/slurm/shard.sbatch" 2 r j
  has r/suite-2-of-2.json '"name": "j/2"'
  lacks r/suite-2-of-2.json '"name": "j/1"'
}

test_the_manual_has_each_option() {
  suite 0 --help
  while read -r option; do
    grep -qF -- "\`$option" "$checkout"/docs/{suite,reports,validate}.md || fail "the manual lacks $option"
  done < <(grep -oE '^  -[-a-zA-Z]+' out.log)
}

"test_$2"
