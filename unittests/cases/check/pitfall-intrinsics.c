// Funnel shifts, copies and bcmp run on symbolic values.
// ARGS: check {}
// EXPECT: TRUE
#include <assert.h>
#include <strings.h>
int main(void) {
  unsigned x = __VERIFIER_nondet_uint(), n = __VERIFIER_nondet_uint() & 3, y;
  __builtin_memcpy(&y, &x, sizeof x);
  assert(bcmp(&x, &y, sizeof x) == 0);
  assert(__builtin_rotateleft32(__builtin_rotateright32(x, n), n) == y);
  return 0;
}
