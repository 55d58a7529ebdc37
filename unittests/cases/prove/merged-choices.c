// Too many paths to follow apart, and too many states.
// ARGS: prove {} --engine search
// EXPECT: TRUE
int main(void) {
  unsigned bits = 0, parity = 0;
  for (int i = 0; i < 30; i++) {
    if (unknown()) bits |= 1u << i;
    if (unknown()) parity ^= 1;
  }
  sassert(bits >> 30 == 0 && parity < 2);
}
