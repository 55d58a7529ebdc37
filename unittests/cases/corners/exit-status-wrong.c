// The exit status is part of the outcome.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

int function(int x) {
  if (x == 3) exit(1);
  return 0;
}

int summary(int x) {
  if (x == 3) exit(2);
  return 0;
}
