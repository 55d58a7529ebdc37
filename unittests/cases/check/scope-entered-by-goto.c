// A block that a `goto` enters and leaves.
// ARGS: check {}
// EXPECT: FALSE use-after-free
int main(void) {
  int* p;
  goto inside;
  {
    int x[2];
  inside:
    x[0] = 1;
    p = x;
    goto outside;
  }
outside:
  return *p; // <- here
}
