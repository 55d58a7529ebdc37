// A static initialiser is no operation of the running program, and printing the least value is none either.
// ARGS: check {}
// EXPECT: TRUE
#include <limits.h>
#include <stdio.h>
int main(void) {
  static const int masks[] = {1 << 31, 1};
  return printf("%d %lld", masks[0], LLONG_MIN) < 0;
}
