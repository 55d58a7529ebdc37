// Linked into every program of a sanitized build. The environment would also reach the programs that
// --replay builds, which need the usual options.
//
// A report ends the program with a status that no verdict has.

// LLVM's allocators poison memory in our copies of their inline functions, and Debian's copies do not undo
// it.
const char* __asan_default_options(void) { return "exitcode=99:allow_user_poisoning=0"; }

const char* __ubsan_default_options(void) { return "exitcode=99:print_stacktrace=1"; }

const char* __tsan_default_options(void) { return "exitcode=99:halt_on_error=1"; }
