// errno is an input, so clearing it shows.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <errno.h>

int function(void) { return 0; }

int summary(void) {
  errno = 0;
  return 0;
}
