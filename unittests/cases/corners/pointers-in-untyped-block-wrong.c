// A block of no type leads on to others, after a copy of symbolic size too.
// ARGS: -func {} --funcname function --summname summary --maxvalue 1
// EXPECT: Neither
// SAYS: <block2>
#include <stdlib.h>

static void* make(size_t n, char c) {
  char* p = malloc(1);
  *p = c;
  char** r = calloc(1, sizeof p);
  __builtin_memcpy(r, &p, n * sizeof p);
  return r;
}

void* function(size_t n) { return make(n, 1); }

void* summary(size_t n) { return make(n, 2); }
