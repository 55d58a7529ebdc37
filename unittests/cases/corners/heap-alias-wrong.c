// One block cannot stand for two.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

void function(char** a) {
  a[0] = calloc(1, 1);
  a[1] = calloc(1, 1);
}

void summary(char** a) { a[0] = a[1] = calloc(1, 1); }
