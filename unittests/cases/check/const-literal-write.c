// The same for a compound literal.
// ARGS: check {}
// EXPECT: FALSE read-only-write
int main(void) {
  int* p = (int*)(const int[]){1, 2};
  p[1] = 3; // <- here
}
