// A release inside a scope is still conditional afterwards.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

void function(char* p, int c) {
  if (c) free(p);
}

void summary(char* p, int c) {
  push_pc();
  if (is_symbolic(c)) assume(c);
  mem_free(_ITE_VAR_(c, p, 0));
  pop_pc();
}
