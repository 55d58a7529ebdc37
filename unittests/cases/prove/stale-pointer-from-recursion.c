// The callee's block is not the one that its caller has made since the first call.
// ARGS: prove {} --engine learner --samples 0
// EXPECT: FALSE
#include <stdlib.h>
void *stale(int n) {
  if (n > 0) return stale(n - 1);
  void *block = malloc(4);
  free(block);
  return block;
}
int main(void) {
  stale(unknown());
  void *own = malloc(4);
  sassert(stale(unknown()) == own);
}
