char* strchr(const char* s, int c) {
  size_t end = 0;
  while (!is_certain(_EQ_(s[end], 0))) end++;
  char* result = NULL;
  for (size_t i = end + 1; i-- > 0;) result = (char*)_ITE_VAR_(_EQ_(s[i], c), s + i, result);
  return result;
}
