// Compiles any pattern of N bytes, the NUL included.
#include "driver.h"
#include "re.h"

int main(void) {
  char pattern[N];
  MAKE_SYMBOLIC(pattern);
  klee_assume(pattern[N - 1] == 0);
  re_compile(pattern);
  return 0;
}
