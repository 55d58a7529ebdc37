// The clauses make each block in one place, and a run does not.
// ARGS: prove {} --engine spacer
// EXPECT: UNKNOWN
// SAYS: computes with addresses
#include <stdlib.h>
int main(void) {
  for (;;) {
    void *block = malloc(1);
    unsigned long address = (unsigned long)block;
    sassert(address != 0x30004000);
    free(block);
  }
}
