// A large global array is not described whole.
// ARGS: -func {} --funcname function --summname summary --max-memory 500M --replay
// EXPECT: Neither
// SAYS: byte 40000000 of table
long long table[1 << 24];

void function(void) { table[5000000] = 1; }

void summary(void) { table[5000000] = 2; }
