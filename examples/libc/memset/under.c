// Keeps only the largest n.
void* memset(void* s, int c, size_t n) {
  size_t largest = maximize(n);
  assume(_EQ_(n, largest));
  for (size_t i = 0; i < largest; i++) ((char*)s)[i] = (char)c;
  return s;
}
