char* strcat(char* dest, const char* src) {
  char* end = dest;
  while (*end != 0) end++;
  while (*src != 0) *end++ = *src++;
  *end = 0;
  return dest;
}
