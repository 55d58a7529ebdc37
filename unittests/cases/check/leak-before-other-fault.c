// A fault that was not asked for does not hide a block that was lost before it.
// ARGS: check {} --property valid-memtrack
// EXPECT: FALSE leak
#include <stdlib.h>

int main(void) {
  char* p = malloc(4); // <- here
  p = 0;
  int zero = 0;
  return 1 / zero;
}
