// A product says nothing simple of its factor where it can wrap around.
// ARGS: check {} --no-fuzz --cross-check
// EXPECT: FALSE assertion
#include <assert.h>
extern unsigned __VERIFIER_nondet_uint(void);
int main(void) {
  unsigned small = __VERIFIER_nondet_uint(), any = __VERIFIER_nondet_uint();
  if (small < 100 && small * 12 > 30 && small * 12 < 50) assert(small == 3 || small == 4);
  if (any * 12 < 50) assert(any <= 4); // <- here
  return 0;
}
