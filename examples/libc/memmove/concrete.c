#include <stddef.h>

void* memmove(void* dest, const void* src, size_t n) {
  char* to = dest;
  const char* from = src;
  if (to < from) {
    for (size_t i = 0; i < n; i++) to[i] = from[i];
  } else {
    while (n-- > 0) to[n] = from[n];
  }
  return dest;
}
