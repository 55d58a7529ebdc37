// A compiler would fold this condition.
// ARGS: check {}
// EXPECT: FALSE invalid-shift
int main(void) {
  if (1 << 40) return 1; // <- here
  return 0;
}
