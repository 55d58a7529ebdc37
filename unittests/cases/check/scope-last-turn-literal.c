// So is a compound literal.
// ARGS: check {}
// EXPECT: FALSE use-after-free
int main(void) {
  int* last = 0;
  do {
    int* now = &(int){1};
    if (last) return *last; // <- here
    last = now;
  } while (1);
}
