// A compound literal ends with its block.
// ARGS: check {}
// EXPECT: FALSE use-after-free
int main(void) {
  int* p;
  {
    p = &(int){1};
  }
  return *p; // <- here
}
