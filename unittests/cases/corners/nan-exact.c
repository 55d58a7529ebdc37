// All NaNs are equal.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
float function(float x) { return x != x ? -x : x; }

float summary(float x) { return x; }
