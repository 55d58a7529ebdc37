// The two zeros are different results.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
double function(double x) { return -x; }

double summary(double x) { return 0 - x; }
