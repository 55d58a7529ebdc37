// The program ends at `klee_silent_exit` too.
// ARGS: check {}
// EXPECT: FALSE leak
#include <klee/klee.h>
#include <stdlib.h>

int main(void) {
  malloc(4); // <- here
  klee_silent_exit(0);
}
