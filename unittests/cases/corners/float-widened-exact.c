// Widening a float changes neither how it compares nor the integer that it gives.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int function(float x, float y) { return x < y ? (int)x : x >= 0.5f; }

int summary(float x, float y) { return (double)x < (double)y ? (int)(double)x : x >= 0.5; }
