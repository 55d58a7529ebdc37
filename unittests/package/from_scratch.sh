#!/usr/bin/env bash
# Two installations that CTest does not make: one needs root and a mirror, and the other repeats the whole build.
source "${0%/*}/../tool/harness.sh"

# Further argument: the package.
test_chroot() {
  exits 0 debootstrap --variant=minbase bookworm root
  cp "$3" root/tmp/summbv.deb
  exits 0 chroot root apt-get install -y --no-install-recommends /tmp/summbv.deb
  local examples=/usr/share/doc/summbv/examples
  exits 0 chroot root summbv -config $examples/libc/strlen/config.txt --expect exact
  # This one includes libc's headers.
  for model in ILP32 LP64; do
    exits 1 chroot root summbv check $examples/parser/{buggy,driver}.c --data-model $model
  done
}

# Further argument: the CMake folder of the host's LLVM.
test_git_url() {
  git init -q --bare summbv.git
  git -C "$checkout" push -q "$folder/summbv.git" HEAD:refs/heads/main
  exits 0 cmake "$checkout/unittests/package/host" -G Ninja -B host -DLLVM_DIR="$3" \
    -DSUMMBV_URL="file://$folder/summbv.git" -DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=NEVER
  exits 0 cmake --build host
  lacks out.log warning:
  cp -r host/_deps/summbv-src/examples/libc/strlen .
  rm -rf summbv.git host/_deps/summbv-src
  exits 0 host/_deps/summbv-build/bin/summbv -config strlen/config.txt --expect exact
  exits 0 ctest --test-dir host -R '^(host|agree|finds)$' --no-tests=error
}

"test_$2" "$@"
