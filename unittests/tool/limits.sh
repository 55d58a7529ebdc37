#!/usr/bin/env bash
# What docs/limits.md states: input near a limit works, and input beyond it is refused by name.
source "${0%/*}/harness.sh"

# repeated COUNT TEXT
repeated() { awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'; }
# refused MESSAGE WORD...
refused() { exits 2 "$tool" "${@:2}" && has err.log "$1"; }

echo 'int main(void) { return 0; }' >main.c
echo 'int first(char *s, char *t) { return *s; }' >first.c

test_file_size() {
  truncate -s 257M large.c large.h large.bc large.json
  truncate -s 1025K large.txt large.yaml large.yml large.prp
  truncate -s 1025M large.graphml
  refused 'large.c: error: the file is larger than the limit of 256 MiB' check large.c
  refused 'limit of 256 MiB' check large.bc
  refused 'limit of 256 MiB' check main.c --compile-commands large.json
  echo '#include "large.h"' >includes.c
  refused 'File too large' check includes.c
  refused 'limit of 1 MiB' -config large.txt
  refused 'limit of 1 MiB' -config large.yaml
  refused 'limit of 1 MiB' check large.yml
  refused 'limit of 1 MiB' check main.c --property large.prp
  refused 'limit of 1024 MiB' witness -w large.graphml main.c
  refused 'limit of 1 MiB' -config <(yes '// a pipe with no end')
}

test_array_size() {
  exits 0 "$tool" check first.c --entry first --arraysize 50000
  refused 'from 1 to 1048576' check first.c --entry first --arraysize 1048577
  refused 'past the limit of 1048576 bytes' check first.c --entry first --arraysize '[2,1048576]'
  refused 'from 1 to 1000' check first.c --entry first --depth 1001
  refused 'more than 4096 tests' -func first.c -summ first.c --arraysize 1..4000 1..4000
}

# nested COUNT BEFORE MIDDLE AFTER writes a program with this statement.
nested() { echo "int main(int x) { $(repeated "$1" "$2") $3 $(repeated "$1" "$4"); return 0; }" >nested.c; }

test_nesting() {
  local shape parts
  for shape in '!|x|' '(int)|x|' 'x = |0|' '|x| & x' '|x|, x' 'x ? 0 : |0|' 'if (x) x = 0; else |x = 1|' 'if (x) |x = 0|'; do
    IFS='|' read -ra parts <<<"$shape|"
    nested 2000 "${parts[@]}"
    exits 0 "$tool" check nested.c
    nested 21000 "${parts[@]}"
    refused 'the code nests past the limit of 20000' check nested.c
  done
  nested 19900 '!' x ''
  exits 0 "$tool" check nested.c
  nested 300 '(' x ')'
  refused 'exceeded maximum of 256' check nested.c
  echo "@x = external global $(repeated 100000 '{')" >nested.ll
  refused 'nested.ll:1: error: brackets nest past the limit of 256' check nested.ll
  repeated 100000 '[' >nested.yaml
  refused 'malformed YAML' -config nested.yaml
  refused 'malformed YAML' witness -w nested.yaml main.c
}

test_nesting_in_the_preprocessor() {
  local shape parts
  for shape in '(|1|)' '!|1|' '1 ? 1 : |1|'; do
    IFS='|' read -ra parts <<<"$shape|"
    condition() { printf '#if %s\n#endif\n' "$(repeated "$1" "${parts[0]}")${parts[1]}$(repeated "$1" "${parts[2]}")"; }
    condition 10000 | cat - main.c >nested.c
    exits 0 "$tool" check nested.c
    condition 200000 | cat - main.c >nested.c
    refused "an #if or a macro's argument nests past the limit" check nested.c
  done
  nested 1000 'SAME(' x ')'
  exits 0 "$tool" check nested.c '-DSAME(x)=x'
  nested 10000 'SAME(' x ')'
  refused 'limit of' check nested.c '-DSAME(x)=x'
}

# chain COUNT DECLARATOR writes a program with types that are each defined by the one before.
chain() {
  awk -v count="$1" -v declarator="$2" 'BEGIN {
    print "typedef int T0;"
    for (i = 1; i <= count; i++) printf "typedef struct { T%d %s; } T%d;\n", i - 1, declarator, i
    printf "int main(void) { T%d x; return !&x; }\n", count }' >chain.c
}

test_chains_of_types() {
  chain 30000 '*next'
  exits 0 "$tool" check chain.c
  chain 100000 '*next'
  refused 'more than the limit of 300000 types' check chain.c
  chain 400 inner
  exits 0 "$tool" check chain.c
  chain 600 inner
  refused 'nested in others past the limit of 1000' check chain.c
  echo "int f(int $(repeated 19000 '*')p) { return !p; }" >stars.c
  refused 'more than the limit of 1000 pointers' check stars.c --entry f
}

test_long_code_is_not_nested() {
  {
    echo "signed char table[] = {$(repeated 21000 '-1,')};"
    echo "int main(int x) { signed char *p = (signed char[]){$(repeated 21000 '-1,')};"
    echo "$(repeated 21000 '{ x = 0; }') $(repeated 21000 'x = -1;') return 0; }"
  } >long.c
  exits 0 "$tool" check long.c
}

test_macro_expansion() {
  echo "#define A0 $(repeated 1000 ';')" >bomb.c
  for level in 1 2 3; do echo "#define A$level $(repeated 1000 "A$((level - 1)) ")"; done >>bomb.c
  echo 'struct s { USE };' >>bomb.c
  refused 'bomb.c:5:12: error: the file expands to more than the limit of 20000000 tokens' check bomb.c -DUSE=A3
  refused 'limit of 20000000 tokens' check bomb.c '-DUSE=SAME(A3)' '-DSAME(x)=x'
}

test_call_depth() {
  echo 'int down(int n) { return n ? down(n - 1) : 0; } int main(void) { return down(DEPTH); }' >down.c
  exits 0 "$tool" check down.c -DDEPTH=900000
  exits 3 "$tool" check down.c -DDEPTH=2000000
  has out.log 'calls are nested 1000000 deep'
}

"test_$2"
