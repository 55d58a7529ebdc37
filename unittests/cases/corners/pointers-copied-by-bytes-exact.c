// Blocks at different addresses match after a copy of symbolic size.
// ARGS: -func {} --funcname function --summname summary --maxvalue 1
// EXPECT: Exact
#include <stdlib.h>

static char** make(size_t n) {
  char* p = malloc(1);
  *p = 1;
  char** r = calloc(1, sizeof p);
  __builtin_memcpy(r, &p, n * sizeof p);
  return r;
}

char** function(size_t n) { return make(n); }

char** summary(size_t n) {
  free(malloc(99));
  return make(n);
}
