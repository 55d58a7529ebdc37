// For one input the only pointer to a block is never stored.
// ARGS: check {} --no-fuzz
// EXPECT: FALSE leak
#include <stdlib.h>
extern int __VERIFIER_nondet_int(void);
char** slot;
int main(void) {
  slot = malloc(sizeof *slot);
  char* block = malloc(1); // <- here
  if (__VERIFIER_nondet_int() != 123456) *slot = block;
  int sum = 0;
  for (int i = 0; i < 9; i++) sum += __VERIFIER_nondet_int() & 1;
  return sum;
}
