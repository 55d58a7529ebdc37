// Blocks that a variable or libc holds at such a fault are not lost.
// ARGS: check {} --property valid-memtrack
// EXPECT: TRUE
#include <stdlib.h>
#include <string.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  char* held = malloc(4);
  if (__VERIFIER_nondet_int()) return strlen(memset(malloc(2), 'a', 2));
  int zero = 0;
  return 1 / zero;
}
