// A scalar that is not named has no bound.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3 --maxnames a
// EXPECT: Neither
int function(int a, int b) { return 0; }

int summary(int a, int b) { return a > 3 || b < 0; }
