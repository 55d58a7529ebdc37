// The caller's exit handlers see what was written before `exit`.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
// SAYS: mem_state_0
#include <stdlib.h>

void function(int* state) {
  *state = 1;
  exit(0);
}

void summary(int* state) {
  *state = 2;
  exit(0);
}
