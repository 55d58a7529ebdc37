// What is not symbolic is its own concrete value, an address too.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int function(char* p) { return (size_t)p & 3; }

int summary(char* p) {
  size_t low = (size_t)p & 3;
  return is_symbolic(low) ? low : concretize(low);
}
