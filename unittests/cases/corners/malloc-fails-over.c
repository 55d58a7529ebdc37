// A summary that can fail where the function cannot has more behaviours.
// ARGS: -func {} --funcname function --summname summary --malloc-may-fail
// EXPECT: Over
#include <stdlib.h>

int function(int x) { return x ? malloc(1) != 0 : 1; }

int summary(int x) { return malloc(1) != 0; }
