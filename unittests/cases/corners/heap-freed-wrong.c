// A freed block does not match a live one.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

void* function(void) { return malloc(1); }

void* summary(void) {
  void* p = malloc(1);
  free(p);
  return p;
}
