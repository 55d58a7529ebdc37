// A pointer keeps its block under a tag.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

static size_t make(char v, int tag) {
  char* p = malloc(1);
  *p = v;
  return (size_t)p | (tag & 1);
}

size_t function(int tag) { return make(1, tag); }

size_t summary(int tag) { return make(2, tag); }
