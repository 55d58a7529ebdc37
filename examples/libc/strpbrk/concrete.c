#include <stddef.h>

static int contains(const char* set, char c) {
  for (; *set != 0; set++)
    if (*set == c) return 1;
  return 0;
}

char* strpbrk(const char* s, const char* accept) {
  for (; *s != 0; s++)
    if (contains(accept, *s)) return (char*)s;
  return NULL;
}
