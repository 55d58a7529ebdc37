// Each step keeps three equalities with products, which Z3 alone cannot see.
// ARGS: prove {} --engine learner
// EXPECT: TRUE
int main(void) {
  int width = unknown(), height = unknown();
  assume(width > 0 && height > 0);
  int u = width, v = height, a = 1, b = 0, c = 0, d = 1;
  while (u != v) {
    if (u > v) u -= v, a -= c, b -= d;
    else v -= u, c -= a, d -= b;
    sassert(a * d - b * c == 1 && u == a * width + b * height && v == c * width + d * height);
  }
}
