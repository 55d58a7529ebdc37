// memcpy by pointer and by index agree, for every length up to N.
#include "driver.h"

#include "ref/memcpy.c"

static void byIndex(char* dest, const char* src, size_t n) {
  for (size_t i = 0; i < n; i++) dest[i] = src[i];
}

int main(void) {
  char src[N];
  char first[N];
  char second[N];
  size_t n;
  MAKE_SYMBOLIC(src);
  MAKE_SYMBOLIC(first);
  MAKE_SYMBOLIC(n);
  klee_assume(n <= N);
  for (size_t i = 0; i < N; i++) second[i] = first[i];
  ref_memcpy(first, src, n);
  byIndex(second, src, n);
  int differences = 0;
  for (size_t i = 0; i < N; i++) differences |= first[i] ^ second[i];
  assert(differences == 0);
  return 0;
}
