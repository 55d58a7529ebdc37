// A call of abort is a crash.
// ARGS: check {}
// EXPECT: FALSE assertion
#include <stdlib.h>
int main(void) {
  if (__VERIFIER_nondet_int() == 3) abort(); // <- here
}
