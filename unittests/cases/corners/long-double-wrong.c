// A long double holds more than a double.
// ARGS: -func {} --funcname function --summname summary --compile x64
// EXPECT: Neither
long double function(long double x) { return x; }

double summary(double x) { return x; }
