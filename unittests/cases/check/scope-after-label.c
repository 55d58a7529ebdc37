// A local that is declared after a label ends with its block.
// ARGS: check {}
// EXPECT: FALSE use-after-free
// SAYS: in 'x' of 4 bytes
int main(void) {
  int outer = 0;
  int* p = &outer;
  {
  again:;
    int x = 1;
    p = &x;
  }
  return *p; // <- here
}
