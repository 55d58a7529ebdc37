// Paths that overlap are not merged, however much work is left.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Over
int function(unsigned char x) { return x > 0; }

int summary(unsigned char x) {
  int r = 0;
  push_pc();
  if (x > 0) r = 1;
  pop_pc();
  for (int i = 0; i < 8; i++)
    if (x >> i & 1) r += 2, r -= 2;
  return r;
}
