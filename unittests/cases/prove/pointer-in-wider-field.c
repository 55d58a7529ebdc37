// The block must not be dropped as one that nothing points to.
// ARGS: prove {} --engine spacer
// EXPECT: FALSE
#include <stdlib.h>
int main(void) {
  long long room = 0;
  int **ref = (int **)&room;
  *ref = calloc(1, sizeof(int));
  while (unknown()) {}
  sassert(**ref != 0);
}
