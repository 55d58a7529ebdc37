// Keeps only the longest source: the case that finds an overflow in the caller.
char* strcpy(char* dest, const char* src) {
  size_t i = 0;
  for (; is_sat(_NEQ_(src[i], 0)); i++) {
    assume(_NEQ_(src[i], 0));
    dest[i] = src[i];
  }
  dest[i] = 0;
  return dest;
}
