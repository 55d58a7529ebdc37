// A shared array is compared.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int table[3];

void function(unsigned i) { table[i] = 1; }

void summary(unsigned i) { table[i & 1] = 1; }
