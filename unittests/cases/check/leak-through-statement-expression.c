// The value of a statement expression is gone once it has been used.
// ARGS: check {} --property valid-memtrack
// EXPECT: FALSE leak
#include <stdlib.h>

int main(void) {
  void* block = ({ malloc(8); }); // <- here
  block = NULL;
  exit(block != NULL);
}
