#!/usr/bin/env bash
# The options and files of `summbv validate`.
source "${0%/*}/harness.sh"

echo 'size_t length(const char *s) { size_t n = 0; while (s[n]) n++; return n; }' >function.c
echo 'size_t exact(const char *s) { return *s ? 1 + exact(s + 1) : 0; }' >exact.c
echo 'size_t under(const char *s) { assume(_EQ_(*s, 0)); return 0; }' >under.c
echo 'size_t nothing(const char *s) { assume(0); return 0; }' >nothing.c
echo 'size_t wrong(const char *s) { return *s != 0; }' >wrong.c
echo 'size_t endless(const char *s) { for (volatile unsigned long long i = 1; i; i++) {} return 0; }' >endless.c

# validates STATUS OPTION...
validates() { exits "$1" "$tool" -func function.c "${@:2}"; }

wrote_nothing() {
  local files=(*.json *.test *.tmp results*)
  ((${#files[@]} == 0)) || fail "wrote ${files[*]}"
}

test_help_and_version() {
  exits 0 "$tool" -h
  has out.log --arraysize
  exits 0 "$tool" --version
  has out.log 'summbv '
  exits 2 "$tool"
  exits 2 "$tool" validat
  has err.log "did you mean 'validate'"
}

test_exit_status() {
  validates 0 -summ exact.c
  has out.log 'Exact:'
  lacks out.log $'\033'
  [[ ! -s err.log ]] || fail "progress where there is no terminal"
  exits 0 "$tool" validate -func function.c -summ under.c
  validates 0 -summ under.c --expect under
  validates 1 -summ under.c --expect exact
  validates 1 -summ nothing.c
  validates 1 -summ wrong.c
  has out.log 'length("'
  wrote_nothing
}

test_printing_is_called_out() {
  local note='What the code prints is not compared.'
  echo 'int greet(int n) { printf("hello"); return n; }' >hello.c
  echo 'int greet(int n) { return n; }' >silent.c
  echo 'int greet(int n) { char text[8]; sprintf(text, "hello"); return n; }' >formats.c
  exits 0 "$tool" -func hello.c -summ silent.c
  has out.log "$note"
  exits 0 "$tool" -func silent.c -summ hello.c
  has out.log "$note"
  exits 0 "$tool" -func silent.c -summ formats.c
  lacks out.log "$note"
}

test_several_tests() {
  validates 1 -summ wrong.c --arraysize 1..3 --json -
  [[ $(head -n 1 out.log) == '{' && $(tail -n 1 out.log) == '}' ]] || fail "more than JSON"
  [[ $(grep -A 1 test.test_2 out.log) == *Exact* ]] || fail "the second test is not Exact"
  [[ $(grep -A 1 test.test_3 out.log) == *N/A* ]] || fail "the third test is not refuted"
}

test_result_files() {
  validates 0 -summ exact.c -run
  [[ $(sed -n 3p test.test_result.json) == '    "result": "Exact",' ]] || fail "line 3 is not the result"
  validates 0 -summ exact.c -o name.c --results results/new --stats stats --json copy.json
  has results/new/name.test_result.json '"name.test_1"'
  has stats/name.test_stats.json N_Paths
  cmp copy.json results/new/name.test_result.json
  [[ ! -e name.c ]] || fail "wrote a C file"
}

test_saved_job() {
  validates 0 -summ wrong.c --arraysize 3 --assume "s[0] == '\\0'" -o job.c --results saved
  mkdir elsewhere
  cd elsewhere
  exits 0 "$tool" --binary ../saved/job.test -run
  has job.test_result.json '"Exact"'
}

test_config_file() {
  mkdir jobs
  printf 'func ../function.c\r\n\r\nsumm ../wrong.c // wrong from 3 up\r\narraysize 4' >jobs/config.txt
  exits 1 "$tool" -config jobs/config.txt
  exits 0 "$tool" -config jobs/config.txt --arraysize 2
}

test_bad_input() {
  printf 'int broken(const char *s) {\n  return s +;\n}\n' >broken.c
  printf 'summ exact.c\narraysise 3\n' >config.txt
  validates 2 -summ broken.c -o job.c --results results
  has err.log broken.c:2:
  validates 2 -summ absent.c -run
  has err.log absent.c
  validates 2 -summ exact.c --summname absent -run
  has err.log absent
  validates 2 -config config.txt -run
  has err.log "config.txt:2: error: unknown option 'arraysise'; did you mean 'arraysize'?"
  validates 2 -summ endless.c --results function.c/results
  validates 2 -summ wrong.c --emit-test ./wrong.c
  has wrong.c 'size_t wrong'
  [[ ! -s out.log ]] || fail "printed a report"
  wrote_nothing
}

test_timeout() {
  validates 3 -summ endless.c -timeout 0.3 -run
  has out.log 'Unknown:'
  has test.test_result.json '"reason"'
}

test_signals() {
  local signal
  for signal in INT TERM; do
    exits 3 timeout --preserve-status -s $signal 1 "$tool" -func function.c -summ endless.c -o $signal.c
    has out.log 'Unknown:'
    has $signal.test_result.json '"result": "Unknown"'
  done
}

test_replay() {
  validates 1 -summ wrong.c --replay -run
  has out.log 'Native replay agrees'
  lacks out.log disagrees
  has test.test_result.json '"@replay"'
  validates 0 -summ exact.c --unterminated s --replay --compile x64
  has out.log 'Left out'
  has out.log 'Native replay agrees'
}

test_replay_with_library_global() {
  echo 'int count; void tick(void) { count++; }' >counter.c
  echo 'void once(void) { tick(); }' >once.c
  echo 'void twice(void) { tick(); tick(); }' >twice.c
  exits 1 "$tool" -func once.c -summ twice.c --lib counter.c --replay
  has out.log 'Native replay agrees'
}

test_emit_test() {
  validates 1 -summ wrong.c --compile x64 --emit-test kept.c
  exits 0 clang-19 kept.c -o kept
  exits 0 ./kept
  validates 0 -summ exact.c --emit-test none.c
  [[ ! -e none.c ]] || fail "a reproducer with no example"
}

"test_$2"
