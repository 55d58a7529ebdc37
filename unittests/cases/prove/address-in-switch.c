// A switch tells where a block lies, and the clauses make each in the same place.
// ARGS: prove {} --engine spacer
// EXPECT: UNKNOWN
// SAYS: computes with addresses
#include <stdlib.h>
int main(void) {
  while (unknown()) switch ((unsigned long)malloc(4)) case 0x30001000: sassert(0);
}
