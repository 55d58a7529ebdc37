// Matches any pattern of N bytes against any text of M, the NULs included.
#include "driver.h"
#include "re.h"

int main(void) {
  char pattern[N];
  char text[M];
  MAKE_SYMBOLIC(pattern);
  MAKE_SYMBOLIC(text);
  klee_assume(pattern[N - 1] == 0);
  klee_assume(text[M - 1] == 0);
  int length;
  re_match(pattern, text, &length);
  return 0;
}
