// Ending the program is an outcome.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

int function(int x) {
  if (x == 3) abort();
  return 0;
}

int summary(int x) { return 0; }
