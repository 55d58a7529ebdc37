#include <stddef.h>

void* memcpy(void* dest, const void* src, size_t n) {
  char* to = dest;
  const char* from = src;
  for (size_t i = 0; i < n; i++) to[i] = from[i];
  return dest;
}
