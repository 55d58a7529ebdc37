// An index that wraps around lands back in its object, and is still out of bounds.
// ARGS: check {}
// EXPECT: FALSE out-of-bounds
int main(void) {
  int numbers[4] = {0};
  volatile long index = 1L << 62;
  return numbers[index]; // <- here
}
