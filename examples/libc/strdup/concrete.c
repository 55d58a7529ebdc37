#include <stdlib.h>

char* strdup(const char* s) {
  size_t length = 0;
  while (s[length] != 0) length++;
  char* copy = malloc(length + 1);
  if (copy == NULL) return NULL;
  for (size_t i = 0; i <= length; i++) copy[i] = s[i];
  return copy;
}
