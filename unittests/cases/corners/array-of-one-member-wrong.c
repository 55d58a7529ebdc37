// A last member of one element runs on to the end of its block.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

struct text {
  int size;
  char data[1];
};

struct text* function(char c) {
  struct text* t = calloc(1, 16);
  t->data[2] = c;
  return t;
}

struct text* summary(char c) { return calloc(1, 16); }
