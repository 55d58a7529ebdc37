char* strchr(const char* s, int c) {
  // Skips the bytes that are known, and known not to match.
  while (!is_symbolic(*s) && !is_symbolic(c) && *s != (char)c) s++;
  size_t end = 0;
  while (!is_certain(_EQ_(s[end], 0))) end++;
  char* result = NULL;
  for (size_t i = end + 1; i-- > 0;) {
    result = (char*)_ITE_VAR_(_EQ_(s[i], 0), NULL, result);
    result = (char*)_ITE_VAR_(_EQ_(s[i], (char)c), s + i, result);
  }
  return result;
}
