// At exit, a variable still reaches its block, though nothing reads it again.
// ARGS: check {}
// EXPECT: TRUE
#include <stdlib.h>
static void *fail(void) { exit(1); }
static void use(void *a, void *b) {}
int main(void) {
  char *block = malloc(4);
  use(malloc(2), fail());
}
