// Each call's local has an address of its own.
// ARGS: prove {} --engine spacer
// EXPECT: UNKNOWN
// SAYS: computes with addresses
unsigned long last;
void down(int n) {
  int local[2];
  unsigned long hash = (unsigned long)local / 4;
  sassert(last == 0 || last == hash);
  last = hash;
  if (n > 0) down(n - 1);
}
int main(void) { down(unknown()); }
