// A flexible array member starts in what would be padding.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

struct text {
  int size;
  char tag;
  char data[];
};

struct text* function(char c) {
  struct text* t = calloc(1, 16);
  t->data[1] = c;
  return t;
}

struct text* summary(char c) { return calloc(1, 16); }
