// With reachability, abort ends a path, overflow wraps, and a body may be missing.
// ARGS: check {} --property unreach-call
// EXPECT: TRUE
// SAYS: not asked for: division-by-zero
#include <stdlib.h>
extern int sensor(int channel);
void reach_error(void) {}
int main(void) {
  int x = sensor(1);
  if (x < 0) abort();
  if (x < 0 || (x + 1 < 0 && x != 2147483647)) reach_error();
  return 1 / x;
}
