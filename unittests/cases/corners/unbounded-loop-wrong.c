// The function's paths never run out, but a small input refutes the summary.
// ARGS: -func {} --funcname function --summname summary --timeout 20
// EXPECT: Neither
int function(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += i;
  return sum;
}

int summary(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += i == 6 ? 0 : i;
  return sum;
}
