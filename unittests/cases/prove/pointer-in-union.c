// A pointer is followed although the union's first member is wider.
// ARGS: prove {} --engine spacer
// EXPECT: FALSE
#include <stdlib.h>
int main(void) {
  union { double number; int *ref; } value;
  value.ref = malloc(sizeof(int));
  *value.ref = 7;
  while (unknown()) {}
  sassert(*value.ref != 7);
}
