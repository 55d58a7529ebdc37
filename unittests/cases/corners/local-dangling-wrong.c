// A pointer to a local that is gone is no block.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

char* function(void) { return calloc(1, 1); }

char* summary(void) {
  char c = 0;
  char* p = &c;
  return p;
}
