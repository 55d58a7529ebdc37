// A compiler would fold this initialiser.
// ARGS: check {}
// EXPECT: FALSE signed-overflow
#include <limits.h>
int main(void) {
  int limits[2] = {INT_MAX + 1, 2}; // <- here
  return limits[1];
}
