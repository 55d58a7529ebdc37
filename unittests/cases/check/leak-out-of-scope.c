// A variable whose block has ended keeps no block, in spite of a label.
// ARGS: check {}
// EXPECT: FALSE leak
#include <stdlib.h>

int main(void) {
  int outer = 0;
  {
  start:;
    char* p = malloc(1); // <- here
  }
  exit(outer);
}
