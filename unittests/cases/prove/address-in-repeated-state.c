// Each turn starts in the same state but for where the next block goes.
// ARGS: prove {} --engine search
// EXPECT: FALSE
#include <stdlib.h>
int main(void) {
  for (;;) {
    char *block = malloc(1);
    sassert((unsigned long)block / 16 % 70001 != 3);
    free(block);
  }
}
