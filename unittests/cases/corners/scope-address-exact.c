// What a scope finds out about an address stays true, as an address is a constant.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int function(char* p, char* q) { return p < q; }

int summary(char* p, char* q) {
  int r = 0;
  push_pc();
  if (p < q) r = 1;
  pop_pc();
  return r;
}
