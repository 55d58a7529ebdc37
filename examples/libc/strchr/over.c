// Any place that holds c, not only the first, or else nothing. A caller may still rely on *result == c.
char* strchr(const char* s, int c) {
  size_t chosen = (size_t)sym_var(PTR_SIZE);
  char* result = NULL;
  for (size_t i = 0;; i++) {
    result = (char*)_ITE_VAR_(_AND_(_EQ_(chosen, i), _EQ_(s[i], (char)c)), s + i, result);
    if (is_certain(_EQ_(s[i], 0))) return result;
  }
}
