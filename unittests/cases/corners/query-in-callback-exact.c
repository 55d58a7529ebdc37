// A query in a callback of the libc sees the branches before it.
// ARGS: -func {} --funcname function --summname summary --arraysize 2
// EXPECT: Exact
#include <stdlib.h>

static int taken;

static int order(const void* a, const void* b) {
  _assert(!is_symbolic(taken));
  return *(const int*)a - *(const int*)b;
}

int function(int x) { return x > 0; }

int summary(int x) {
  int v[3] = {3, 1, 2};
  if (x > 0) taken = 1;
  qsort(v, 3, sizeof *v, order);
  return taken;
}
