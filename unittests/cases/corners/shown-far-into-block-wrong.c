// The sides differ beyond the part of a block that is shown.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
// SAYS: byte 70000 of the block of line 8
#include <stdlib.h>

static char* make(char last) {
  char* p = calloc(70001, 1);
  p[70000] = last;
  return p;
}

char* function(void) { return make(1); }

char* summary(void) { return make(2); }
