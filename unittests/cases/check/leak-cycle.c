// Blocks that only point to each other are lost.
// ARGS: check {} --no-fuzz
// EXPECT: FALSE leak
#include <stdlib.h>
static void **kept;
int main(void) {
  void **a = malloc(sizeof *a), **b = malloc(sizeof *b); // <- here
  *a = b;
  *b = a;
  if (__VERIFIER_nondet_int() != 77) kept = a;
  return 0;
}
