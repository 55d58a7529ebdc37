// A pointer that is chosen with a mask still leads to its block.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

static char* make(int c, char v) {
  char* p = malloc(1);
  *p = v;
  return (char*)((size_t)p & -(size_t)(c != 0));
}

char* function(int c) { return make(c, 1); }

char* summary(int c) { return make(c, 2); }
