// Each block has an address of its own, although the clauses make each in the same place.
// ARGS: prove {} --engine spacer
// EXPECT: UNKNOWN
// SAYS: computes with addresses
#include <stdlib.h>
int main(void) {
  unsigned long last = 0;
  while (unknown()) {
    unsigned long hash = (unsigned long)malloc(4) >> 2;
    sassert(last == 0 || last == hash);
    last = hash;
  }
}
