// A structure that is passed by value is a copy.
// ARGS: check {}
// EXPECT: TRUE
#include <assert.h>
struct big { long parts[5]; };
static long clear(struct big b) { b.parts[4] = 0; return b.parts[4]; }
int main(void) {
  int x = __VERIFIER_nondet_int();
  struct big b = {{1, 2, 3, 4, x}};
  assert(clear(b) == 0 && b.parts[4] == x);
  return 0;
}
