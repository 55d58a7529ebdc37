// A function of examples/libc and its summary agree. The build renames the function to RENAMED, lists which
// of a, b, c and n it takes as ARGUMENTS, and defines APPENDS or ALLOCATES where it does that.
#include "driver.h"

#define RENAMED function
#include "concrete.c"

extern __typeof__(function) summary;

static inline size_t lengthOf(const char* s) {
  size_t length = 0;
  while (s[length] != 0) length++;
  return length;
}

int main(void) {
  char a[N];
  char b[N];
  int c;
  size_t n;
  MAKE_STRING(a);
  MAKE_STRING(b);
  MAKE_SYMBOLIC(c);
  MAKE_SYMBOLIC(n);
  klee_assume(n <= N);
#ifdef APPENDS
  if (lengthOf(a) + lengthOf(b) >= N) return 0;
#endif

  char before[N];
  char after[N];
  for (size_t i = 0; i < N; i++) before[i] = a[i];
  const __auto_type expected = function(ARGUMENTS);
  for (size_t i = 0; i < N; i++) after[i] = a[i], a[i] = before[i];
  const __auto_type actual = summary(ARGUMENTS);

  // One assertion, so that the comparison does not fork.
  int differences = 0;
  for (size_t i = 0; i < N; i++) differences |= a[i] ^ after[i];
#ifdef ALLOCATES
  for (size_t i = lengthOf(expected) + 1; i-- > 0;) differences |= expected[i] ^ actual[i];
#else
  differences |= expected != actual;
#endif
  assert(differences == 0);
  return 0;
}
