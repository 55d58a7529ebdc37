// realloc keeps the bytes that fit.
// ARGS: -func {} --funcname function --summname summary --maxvalue 4
// EXPECT: Exact
#include <stdlib.h>

char* function(size_t n) {
  char* p = malloc(2);
  p[0] = 1;
  p[1] = 2;
  return realloc(p, n + 1);
}

char* summary(size_t n) {
  char* p = mem_alloc(n + 1);
  p[0] = 1;
  cond_write(p + 1, 2, n);
  return p;
}
