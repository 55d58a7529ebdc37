// With reachability, a failed assertion is the error.
// ARGS: check {} --property reach-error
// EXPECT: FALSE reach-error
#include "seahorn/seahorn.h"
extern int nd(void);
int main(void) {
  int x = nd();
  assume(x > 100);
  sassert(x != 4242); // <- here
}
