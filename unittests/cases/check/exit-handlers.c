// Handlers and then destructors run when main returns.
// ARGS: check {}
// EXPECT: FALSE use-after-free
#include <stdlib.h>
static int *block;
static void release(void) { free(block); }
__attribute__((destructor)) static void last(void) { *block = 0; } // <- here
int main(void) {
  block = malloc(sizeof *block);
  return atexit(release);
}
