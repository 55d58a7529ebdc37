#!/usr/bin/env bash
# YAML configs, compilation databases, and files as people save them.
source "${0%/*}/harness.sh"

test_yaml_config() {
  cp "$checkout"/examples/libc/memcpy/*.c "$checkout"/examples/yaml/argspec.yaml .
  printf 'func: concrete.c\nsumm: memcpy.c\ncompile: x86\nargspec: argspec.yaml\n' >config.yaml
  exits 0 "$tool" -config config.yaml -o job.c
  has out.log 'exact: the summary'
  has out.log 'dest: 6 bytes'
  has out.log 'src: 4 bytes'
  has out.log 'n: 0 to 4'
  has job.test_result.json '"result": "exact"'
  exits 0 "$tool" --binary job.test -summ under.c --json -
  has out.log '"result": "under-approximation"'
  has out.log '"over-approximation": {'
  exits 0 "$tool" -config config.yaml --arraysize 8 --spelling title
  has out.log 'Exact: the summary'
  has out.log 'src: 8 bytes'
  echo 'void *nothing(void *dest, void *src, size_t n) { return dest; }' >wrong.c
  exits 1 "$tool" -func concrete.c -summ wrong.c --spelling lower --json -
  has out.log '"result": "bug"'
  echo 'execs: 100' >>config.yaml
  exits 2 "$tool" -config config.yaml
  has err.log "config.yaml:5: error: SummBoundVerify's 'execs' is not supported"
}

test_cpp_is_not_taken_for_c() {
  echo "int main() { return 1 / (sizeof('a') - 1); }" >a.cpp
  exits 2 "$tool" check a.cpp
  has err.log 'a.cpp: error: this is C++'
}

test_argspec_goes_by_name() {
  echo 'int f(int a, char *s, int b, char *t, int *end) { return a > 2 || b > 9 || s[1] || t[2] || end; }' >f.c
  echo 'int g(int a, char *s, int b, char *t, int *end) { return 0; }' >g.c
  validates() { exits "$1" "$tool" -func f.c -summ g.c --argspec spec.yaml; }
  cat >spec.yaml <<'END'
end: {default: 'NULL'}
b: {scalar: {maxvalue: 9}}
t: {semantic: memory, memory: {size: 3}}
s: {semantic: memory, nullbytes: 1, concretearray: [0]}
a: {scalar: {maxvalue: 2}}
END
  validates 0
  has out.log "s: 5 bytes, with a NUL at index 1, 1 of them '1'"
  sed -i 's/maxvalue: 2/maxvalue: 3/' spec.yaml
  validates 1
  sed -i 's/^a:/x:/' spec.yaml
  validates 2
  has err.log "spec.yaml:5: error: the function has no argument 'x'; it has a, s, b, t, end"
  printf 'v:\nw:\nx: {scalar: {maxvalue: 1}}\ny:\nz:\n' >spec.yaml
  validates 1
  has out.log 'b: 0 to 1'
  echo 'a: {nullbytes: 1}' >spec.yaml
  validates 2
  has err.log "argument 'a' is not a pointer"
}

test_compile_commands() {
  mkdir old new build
  echo '#define STEP 1' >old/step.h
  echo '#define STEP (WIDTH - 1)' >new/step.h
  echo 'typedef int number;' >build/types.h
  printf '#include <step.h>\nnumber next(number n) { return n + STEP; }\n' | tee old/next.c >new/next.c
  cat >build/compile_commands.json <<END
[{"directory": "$PWD/build", "file": "../old/next.c", "command": "cc -I../old -include types.h -c ../old/next.c"},
 {"directory": "$PWD/new", "file": "next.c",
  "arguments": ["cc", "-I.", "-DWIDTH=2", "-fwrapv", "-include", "../build/types.h", "-c", "next.c"]}]
END
  local database=(--compile-commands build/compile_commands.json)
  exits 0 "$tool" -func old/next.c -summ new/next.c "${database[@]}" --expect exact
  has out.log 'on LP64'
  exits 1 "$tool" -func old/next.c -summ new/next.c "${database[@]}" -DWIDTH=3
  exits 1 "$tool" check old/next.c --entry next "${database[@]}" --replay
  has out.log 'signed-overflow'
  has out.log 'Native replay agrees'
  exits 0 "$tool" check new/next.c --entry next "${database[@]}"

  # The flags are those of a task's sources.
  echo 'int main(void) { if (next(1) != 2) reach_error(); }' >main.c
  echo 'CHECK( init(main()), LTL(G ! call(reach_error())) )' >reach.prp
  printf 'input_files: [new/next.c, main.c]\nproperties:\n  - property_file: reach.prp\n' >task.yml
  exits 0 "$tool" check task.yml "${database[@]}"
  exits 0 "$tool" prove task.yml "${database[@]}"
}

# Each way to save a file is a filter.
ways=(crlf cr byte_order_mark tabs latin1_comment no_final_newline)
crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
byte_order_mark() { printf '\xef\xbb\xbf' && cat; }
no_final_newline() { printf %s "$(cat)"; }
utf16() { iconv -t UTF-16; }

# YAML forbids tabs as indentation.
tabs() { if [[ $1 == *.y*ml ]]; then sed 's/: /:\t/'; else sed 's/ /\t/g'; fi; }

latin1_comment() {
  cat
  case $1 in
  *.c | *.h | *.txt) printf '// caf\xe9\n' ;;
  *.y*ml) printf '# caf\xe9\n' ;;
  *.graphml) printf '<!-- caf\xe9 -->\n' ;;
  *.ll) printf '; caf\xe9\n' ;;
  esac
}

# same_when_saved STATUS WORD...: saves each file of the folder `clean` in each way, and in a folder with an odd
# name. The result must be what it was, its times apart.
same_when_saved() {
  local file way copy='d’été à  "Zürich"' words=("${@:2}")
  answer() {
    exits "$1" "$tool" "${words[@]//@/$2/}" --json -
    grep -v -e '"seconds"' -e 'hash does not match' -e '"notes"' -e '^ *\],\?$' out.log | sed -E 's/(clean|d’.*rich\\")\///g'
  }
  answer "$1" clean >clean.json
  for file in clean/*; do
    for way in "${ways[@]}" utf16; do
      [[ $way == utf16 && $file == *.[ch] ]] && continue
      rm -rf "$copy" && cp -r clean "$copy"
      "$way" "$file" <"$file" >"$copy/${file#*/}"
      answer "$1" "$copy" >saved.json
      diff clean.json saved.json >out.log || fail "$way changes what $file means"
    done
  done
}

test_saved_validation() {
  mkdir clean
  printf '#define IS_END(c) \\\n  ((c) == 0)\n' >clean/end.h
  printf '#include "end.h"\nint length(char *s) {\n  int n = 0;\n  while (!IS_END(s[n])) n++;\n  return n;\n}\n' >clean/f.c
  printf 'int guess(char *s) {\n  return _NEQ_(*s, 0);\n}\n' >clean/g.c
  printf 'define i32 @unused() {\n  ret i32 0\n}\n' >clean/lib.ll
  printf 'func f.c\nsumm g.c\nlib lib.ll\narraysize 4\nassume s[0]>64\n' >clean/config.txt
  same_when_saved 1 -config @config.txt --jobs 1

  rm clean/config.txt clean/lib.ll
  printf 'func: f.c\nsumm: g.c\nargspec: argspec.yaml\n' >clean/config.yaml
  printf 's:\n  semantic: memory\n  memory:\n    size: 4\n' >clean/argspec.yaml
  same_when_saved 1 -config @config.yaml --jobs 1
}

test_saved_task() {
  mkdir clean
  printf 'int main(void) {\n  char a[2];\n  a[__VERIFIER_nondet_int() == 7 ? 2 : 0] = 1;\n}\n' >clean/a.c
  printf 'CHECK( init(main()), LTL(G valid-free) )\nCHECK( init(main()), LTL(G valid-deref) )\n' >clean/memory.prp
  printf 'input_files: a.c\nproperties:\n  - property_file: memory.prp\noptions:\n  data_model: ILP32\n' >clean/task.yml
  same_when_saved 1 check @task.yml --jobs 1
  cr <clean/a.c >old_mac.c
  exits 1 "$tool" check old_mac.c
  has out.log '    3 |   a[__VERIFIER_nondet_int() == 7 ? 2 : 0] = 1;'
}

test_saved_witnesses() {
  local cases=$checkout/unittests/cases/witness witness
  for witness in values.graphml waypoints.yml; do
    rm -rf clean && mkdir clean
    cp "$cases/ref/program.c" "$cases/$witness" clean
    same_when_saved 0 witness -w "@$witness" @program.c --jobs 1
  done
}

"test_$2"
