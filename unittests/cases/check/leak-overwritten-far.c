// A pointer in a large table is overwritten at a symbolic index.
// ARGS: check {} --no-fuzz
// EXPECT: FALSE leak
#include <stdlib.h>
static void *table[5000];
int main(void) {
  table[4321] = malloc(1); // <- here
  table[(unsigned)__VERIFIER_nondet_uint() % 5000] = 0;
  return 0;
}
