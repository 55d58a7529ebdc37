// A constant local is read-only once it has its value.
// ARGS: check {}
// EXPECT: FALSE read-only-write
int main(void) {
  const int x = 1;
  *(int*)&x = 2; // <- here
}
