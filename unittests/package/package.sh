#!/usr/bin/env bash
# What is installed. Further arguments: the build folder, and the CMake folder of a host's LLVM.
source "${0%/*}/../tool/harness.sh"
build=$3
host=("$checkout/unittests/package/host" -DLLVM_DIR="$4" -G Ninja -B host)

# A prefix is moved after the installation, and has a space in its name.
prefix="$folder/a prefix"
install_summbv() {
  exits 0 cmake --install "$build" --prefix first
  mv first "$prefix"
}

commands() { "$tool" --help | sed -n '1,/^Commands/!s/^  \([a-z]*\) .*/\1/p'; }
options_of() { "$tool" "$1" --help | grep -oE '^  -[-a-zA-Z0-9]+'; }

test_find_package() {
  install_summbv
  exits 0 cmake "${host[@]}" -DCMAKE_PREFIX_PATH="$prefix"
  exits 0 cmake --build host
  exits 8 ctest --test-dir host
  local name
  for name in host agree finds; do grep -qE " $name \.+ +Passed" out.log || fail "$name did not pass"; done
  for name in differ misses refuses; do has out.log "$name (Failed)"; done
}

# Building it would repeat the whole build, so this looks at how it would be built.
test_fetch_content() {
  exits 0 cmake "${host[@]}" -DSUMMBV_URL=unused -DFETCHCONTENT_SOURCE_DIR_SUMMBV="$checkout"
  exits 0 ctest --test-dir host -N
  has out.log 'Total Tests: 6'
  exits 0 ninja -C host -t commands summbv_tool summbv_shared
  has out.log libLLVMSupport.a
  lacks out.log -fno-rtti
  lacks out.log libLLVM.so
  exits 0 ninja -C host -t commands host
  tail -n 1 out.log | grep -q 'libsummbv\.so' || fail 'the host does not link the library'
  grep -qxF "LLVM_DIR:PATH=${host[1]#*=}" host/CMakeCache.txt ||
    grep -qxF "LLVM_DIR:UNINITIALIZED=${host[1]#*=}" host/CMakeCache.txt || fail "the host's LLVM was replaced"
}

test_debian_package() {
  exits 0 cpack --config "$build/CPackConfig.cmake" -B .
  exits 0 dpkg-deb --field summbv_*.deb Depends
  local package
  for package in libc6-dev-i386 'libc6 (' 'libstdc++6 (' 'libz3-4 (' libyaml-cpp; do has out.log "$package"; done
  lacks out.log llvm
  lacks out.log clang
  dpkg-deb --extract summbv_*.deb root
  exits 0 root/usr/bin/summbv -config root/usr/share/doc/summbv/examples/libc/strlen/config.txt --expect exact
  [[ -e root/usr/share/bash-completion/completions/summbv ]] || fail 'no completion'
}

test_manual_page() {
  zcat "$build/packaging/summbv.1.gz" | exits 0 groff -man -ww -Tascii -P-cbou -rLL=200n -rHY=0
  [[ ! -s err.log ]] || fail 'groff warns'
  local command option
  (($(commands | wc -l) >= 3)) || fail 'the help lists no commands'
  for command in $(commands); do
    sed -n "/^SUMMBV ${command^^}/,/^[A-Z]/p" out.log >section.log
    for option in $(options_of "$command"); do has section.log " $option"; done
  done
}

# completes EXPECTED WORD...: the last word is the one being typed.
completes() {
  COMP_WORDS=("$tool" "${@:2}")
  COMP_CWORD=$(($# - 1))
  set +eu
  _summbv "$tool" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  set -eu
  [[ ${COMPREPLY[*]} == "$1" ]] || fail "'${*:2}' completes to '${COMPREPLY[*]}', not to '$1'"
}

test_completion() {
  touch empty.log
  source "$checkout/packaging/completion.bash"
  completes check ch
  completes '--arraysize' --arr
  completes '--maxvalue --maxnames --max-memory' validate --max
  completes '--entry' check a.c --ent
  completes 'exact under over neither unknown' -func a.c -expect ''
  completes 'x86 x64' --compile x
  completes LP64 witness --data-model = L
  completes '' -func ''
  local command
  for command in $(commands); do completes --help "$command" --hel; done
}

"test_$2"
