// A copy has the same bytes at another address.
// ARGS: check {}
// EXPECT: TRUE
#include <assert.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  char text[4];
  klee_make_symbolic(text, sizeof text, "text");
  text[3] = 0;
  char *copy = strdup(text);
  assert(copy != text && strcmp(copy, text) == 0);
  free(copy);
  return 0;
}
