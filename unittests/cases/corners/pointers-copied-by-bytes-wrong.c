// A copy of symbolic size still leads to the blocks that it points to.
// ARGS: -func {} --funcname function --summname summary --maxvalue 1
// EXPECT: Neither
#include <stdlib.h>

static char** make(size_t n, char c) {
  char* p = malloc(1);
  *p = c;
  char** r = calloc(1, sizeof p);
  __builtin_memcpy(r, &p, n * sizeof p);
  return r;
}

char** function(size_t n) { return make(n, 1); }

char** summary(size_t n) { return make(n, 2); }
