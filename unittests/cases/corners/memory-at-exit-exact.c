// Locals that are still alive at `exit` are not compared.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

void function(int* state) {
  int steps[2] = {1, 2};
  *state = steps[0] + steps[1];
  exit(0);
}

void summary(int* state) {
  *state = 3;
  exit(0);
}
