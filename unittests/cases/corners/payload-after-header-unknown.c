// What follows a header is not padding, though the block could be an array of headers.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Unknown
#include <stdlib.h>

struct header {
  char tag;
  int size;
};

struct header* function(char c) {
  struct header* h = calloc(2, sizeof *h);
  ((char*)(h + 1))[1] = c;
  return h;
}

struct header* summary(char c) { return calloc(2, sizeof(struct header)); }
