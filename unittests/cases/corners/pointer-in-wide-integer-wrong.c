// A pointer keeps its block inside an integer that is wider than it.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

unsigned long long function(void) {
  char* p = malloc(1);
  *p = 1;
  return (size_t)p;
}

unsigned long long summary(void) {
  char* p = malloc(1);
  *p = 2;
  return (size_t)p;
}
