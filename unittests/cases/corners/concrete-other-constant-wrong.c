// The literal stands for the function's constant, and for the other constant too; but those two differ.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
const char first[] = "x", second[] = "x";

const char* function(int n) { return first; }

const char* summary(int n) { return !is_symbolic(n) && n == 7 ? second : "x"; }
