// Its signal handlers see the same at `abort`.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <errno.h>
#include <stdlib.h>

void function(void) {
  errno = 0;
  abort();
}

void summary(void) { abort(); }
