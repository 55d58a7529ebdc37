// A pointer walks through a block of any size.
// ARGS: prove {}
// EXPECT: TRUE
#include <stdlib.h>
int main(void) {
  int n = unknown(), steps = 0;
  assume(n > 0 && n < 100000);
  char *block = malloc(n), *p = block;
  while (p < block + n) { p++; steps++; }
  sassert(steps == n);
}
