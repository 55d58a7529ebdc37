// 0.1 is no float, so the two comparisons differ for the float nearest to it.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(float x) { return x > 0.1f; }

int summary(float x) { return x > 0.1; }
