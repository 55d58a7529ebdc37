// The sides differ in the one bit of an integer that is set.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
// SAYS: 0b[?]+1
#include <stdlib.h>

int* function(void) {
  int* p = malloc(sizeof *p);
  *p |= 1;
  return p;
}

int* summary(void) {
  int* p = malloc(sizeof *p);
  *p &= ~1;
  return p;
}
