// The pointer from the last turn is one that a callee has kept.
// ARGS: check {}
// EXPECT: FALSE use-after-free
static int* last;

static int exchange(int* now) {
  int* copy = now;
  const int before = last ? *last : 0; // <- here
  last = copy;
  return before;
}

int main(void) {
  for (int i = 0; i < 2; i++) {
    int x = i;
    exchange(&x);
  }
}
