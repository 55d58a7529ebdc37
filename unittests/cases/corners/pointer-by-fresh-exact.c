// A fresh variable that is assumed equal to a pointer is that pointer.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

char* function(void) { return calloc(1, 1); }

char* summary(void) {
  char* p = sym_var(PTR_SIZE);
  assume(_EQ_(p, mem_alloc(1)));
  return p;
}
