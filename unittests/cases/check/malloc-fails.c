// An allocation that fails is not checked.
// ARGS: check {} --malloc-may-fail
// EXPECT: FALSE null-dereference
#include <stdlib.h>
int main(void) {
  char *block = malloc(1);
  *block = 0; // <- here
  free(block);
}
