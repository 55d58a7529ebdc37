// Alignment and differences within a block are the same wherever it lies.
// ARGS: prove {} --engine learner
// EXPECT: TRUE
#include <stdlib.h>
int main(void) {
  while (unknown()) {
    int *block = malloc(8), *end = block + 2;
    sassert((unsigned long)block % 4 == 0 && ((unsigned long)end & 3) == 0 && end - block == 2);
    free(block);
  }
}
