// The least int has no absolute value.
// ARGS: check {}
// EXPECT: FALSE signed-overflow
#include <stdlib.h>
extern int __VERIFIER_nondet_int(void);
int main(void) {
  return abs(__VERIFIER_nondet_int()) > 3; // <- here
}
