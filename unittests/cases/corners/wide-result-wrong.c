// A word from the API does not extend its sign.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
long long function(int x) { return x; }

size_t summary(int x) { return _ITE_VAR_(1, x, 0); }
