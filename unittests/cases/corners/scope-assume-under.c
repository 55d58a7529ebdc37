// An input that is dropped inside a scope stays dropped where it is concrete.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Under
int function(int x) { return 1; }

int summary(int x) {
  push_pc();
  assume(_GT_(x, 0));
  pop_pc();
  return 1;
}
