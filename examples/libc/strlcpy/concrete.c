#include <stddef.h>

size_t strlcpy(char* dest, const char* src, size_t n) {
  size_t length = 0;
  while (src[length] != 0) length++;
  if (n == 0) return length;
  size_t i = 0;
  for (; i < length && i < n - 1; i++) dest[i] = src[i];
  dest[i] = 0;
  return length;
}
