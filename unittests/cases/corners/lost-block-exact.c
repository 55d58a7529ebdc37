// A block that is simply lost is not compared.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

int function(int x) {
  int* box = malloc(sizeof *box);
  *box = x;
  return *box + 1;
}

int summary(int x) { return x + 1; }
