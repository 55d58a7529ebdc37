// Keeps only the longest strings. The length is a constant, which is as cheap as a result can be.
size_t strlen(const char* s) {
  size_t length = 0;
  for (; is_sat(_NEQ_(s[length], 0)); length++) assume(_NEQ_(s[length], 0));
  return length;
}
