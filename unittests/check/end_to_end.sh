#!/usr/bin/env bash
# end_to_end.sh TOOL MANUAL: the options and files of `summbv check`, in a new folder.
set -euo pipefail
tool=$1
manual=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
  echo "FAILED: $*"
  cat out.log
  exit 1
}

# checks STATUS WORD...
checks() {
  local status=0
  "$tool" check "${@:2}" >out.log 2>&1 || status=$?
  [[ $status == "$1" ]] || fail "exit $status, expected $1: ${*:2}"
}

has() { grep -qF -- "$2" "$1" || fail "$1 lacks $2"; }
# refuses MESSAGE WORD...
refuses() { checks 2 "${@:2}" && has out.log "$1"; }

mkdir job
echo '#include <klee/klee.h>
int main(void) {
  int x = klee_int("x");
  if (x == 1) return 1 / (x - 1);
  return x + sizeof(long) == 3 ? 0 : x + 1;
}' >job/faults.c
echo 'int count(const char *s) { return *s ? 1 + count(s + 1) : 0; }
int main(void) { return count("ab") + count("abc"); }' >job/count.c
echo 'int any(const char *s) { return sym_var(2); }' >job/any.c
echo 'CHECK( init(main()), LTL(G valid-free) )' >job/free.prp
echo 'CHECK( init(main()), LTL(F end) )' >job/ends.prp
printf 'input_files: faults.c\nproperties:\n- property_file: free.prp\noptions: {data_model: ILP32}\n' >job/task.yml
printf 'lib count.c\nsummarize count=any.c\narraysize 3 4\nproperty free.prp\n' >job/config.txt

checks 0 --help
while read -r option; do
  grep -qF -- "$option" "$manual" "${manual%/*}/validate.md" || fail "the manual lacks $option"
done < <(grep -oE '^  -[-a-zA-Z]+' out.log)

checks 1 job/faults.c --keep-going --tests tests --coverage lines.info --results results --emit-test kept.c
has out.log 'job/faults.c:4:24: error: division by zero [division-by-zero]'
has out.log 'x = 2147483647'
has out.log 'FALSE: 2 findings'
has tests/test000003.ktest KTEST
has lines.info 'DA:4,1'
has results/faults.check_result.json '"result": "FALSE"'

# The reproducer builds as its first comment says, and stops.
cp kept.c replay.c
sed -n '/^\/\/ install/,/^\/\/ \.\/replay/s|^// ||p' kept.c | sh >native.log 2>&1 && fail 'the reproducer did not stop'
has native.log 'runtime error'

checks 1 job/faults.c --property signed-overflow --format map2check
has out.log '"Property": "no-overflow"'
checks 0 job/task.yml
has out.log 'on ILP32'
has out.log 'not asked for: division-by-zero'
checks 1 job/task.yml --property division-by-zero,leak
checks 0 -config job/config.txt
has out.log 'any.c): Over-approximation for s: 3 bytes'

refuses 'no file to check'
refuses "'termination' is not supported" job/faults.c --property job/ends.prp --results none
refuses "no function 'nothing'" job/faults.c --entry nothing --results none
refuses 'needs --entry' job/faults.c --arraysize 3
refuses 'is for LLVMFuzzerTestOneInput' job/faults.c --entry main --max-len 3
refuses 'needs three numbers' job/faults.c --sym-args 1 2
refuses 'is an input of this job' job/task.yml --coverage job/faults.c
echo '#define KEPT' >job/kept.h
printf '#include "kept.h"\nint main(void) { char* p = malloc(1); return p[1] = 0; }\n' >job/beyond.c
refuses 'is an input of this job' job/beyond.c --json job/kept.h
has job/kept.h KEPT
refuses "a blank in the macro's name" job/beyond.c -D 'A B'
for formula in valid-deref '! overflow' '! call(a())' '! call(b())'; do
  echo "CHECK( init(main()), LTL(G $formula) )" >"job/${formula//[^a-z]/}.prp"
done
checks 0 job/beyond.c --property job/overflow.prp
checks 1 job/beyond.c --property job/validderef.prp --property job/overflow.prp
refuses "names 'a' where another names 'b'" job/beyond.c --property job/calla.prp --property job/callb.prp
[[ ! -e none ]] || fail 'bad input left a result'
