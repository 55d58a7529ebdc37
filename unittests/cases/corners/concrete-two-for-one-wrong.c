// Two constants may stand for one, as a compiler may fold them. Two arrays that can be written may not.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
struct pair {
  const char *left, *right;
};

struct pair function(int n) {
  static const char only[] = "x";
  return (struct pair){only, only};
}

struct pair summary(int n) {
  static const char left[] = "x", right[] = "x";
  static char writableLeft[] = "x", writableRight[] = "x";
  if (!is_symbolic(n) && n == 7) return (struct pair){writableLeft, writableRight};
  return (struct pair){left, right};
}
