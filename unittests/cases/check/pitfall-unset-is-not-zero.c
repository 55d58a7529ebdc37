// Uninitialised memory has any value, where it is no finding itself.
// ARGS: check {} --property reach-error --no-fuzz
// EXPECT: FALSE reach-error
#include <stdlib.h>
int main(void) {
  int local, *block = malloc(sizeof *block);
  if (local == 7 && *block == 1234567) reach_error(); // <- here
  return 0;
}
