// Reaching its declaration again is no write to a constant, and nor is reading its padding.
// ARGS: check {} --property valid-deref
// EXPECT: TRUE
struct padded {
  char small;
  int large;
};

static struct padded make(int i) {
  struct padded made;
  made.small = made.large = i;
  return made;
}

static int secondByte(const void* p) { return ((const char*)p)[1]; }

int main(void) {
  int total = 0;
  for (int i = 0; i < 3; i++) {
    const int table[] = {i, 1}, *const first = &table[0];
    const struct padded value = make(i);
    total += *first + (secondByte(&value) & 1);
  }
again:;
  const int copy = total++;
  if (*&copy < 9) goto again;
}
