// A computed `goto` ends the locals of the blocks that it leaves.
// ARGS: check {}
// EXPECT: FALSE use-after-free
int main(void) {
  static void* next[] = {&&inside, &&outside};
  int* p;
  {
    int x = 1;
    p = &x;
    goto* next[0];
  inside:
    goto* next[*p];
  }
outside:
  return *p; // <- here
}
