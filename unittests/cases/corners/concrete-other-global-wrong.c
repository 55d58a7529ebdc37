// A static stands for either global when memory is not compared, but one global does not for the other.
// ARGS: -func {} --funcname function --summname summary --no-memory
// EXPECT: Neither
int first, second;

int* function(int n) { return &first; }

int* summary(int n) {
  static int own;
  return !is_symbolic(n) && n == 7 ? &second : &own;
}
