// A conversion to a float tells where a block lies, and the clauses make each in the same place.
// ARGS: prove {} --engine spacer
// EXPECT: UNKNOWN
// SAYS: computes with addresses
#include <stdlib.h>
int main(void) {
  while (unknown()) sassert((double)(unsigned long)malloc(4) != 0x30001000);
}
