// A program that never ends can still lose a block.
// ARGS: check {}
// EXPECT: FALSE leak
#include <stdlib.h>
int main(void) {
  void *kept = malloc(1);
  malloc(2); // <- here
  for (;;) {}
}
