// Keeps only the largest n, and then copies with no condition at all.
void* memcpy(void* dest, const void* src, size_t n) {
  size_t largest = maximize(n);
  assume(_EQ_(n, largest));
  for (size_t i = 0; i < largest; i++) ((char*)dest)[i] = ((const char*)src)[i];
  return dest;
}
