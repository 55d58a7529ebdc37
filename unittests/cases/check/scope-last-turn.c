// A local of a loop's body is a new object in each turn.
// ARGS: check {}
// EXPECT: FALSE use-after-free
// SAYS: in 'x' of 4 bytes
int main(void) {
  int* last = 0;
  for (int i = 0; i < 2; i++) {
    int x = i;
    if (last) return *last; // <- here
    last = &x;
  }
}
