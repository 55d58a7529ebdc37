// A block that was lost before exit is a leak.
// ARGS: check {}
// EXPECT: FALSE leak
#include <stdlib.h>
int main(void) {
  char *block = malloc(4); // <- here
  block = 0;
  exit(0);
}
