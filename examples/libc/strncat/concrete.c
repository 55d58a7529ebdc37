#include <stddef.h>

char* strncat(char* dest, const char* src, size_t n) {
  char* end = dest;
  while (*end != 0) end++;
  for (size_t i = 0; i < n && src[i] != 0; i++) *end++ = src[i];
  *end = 0;
  return dest;
}
