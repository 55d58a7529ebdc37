// A precondition and a constant bound the entry's arguments.
// ARGS: check {} --entry pick --assume "i < n" --defaultvalues {2:4} --arraysize 4
// EXPECT: TRUE
int pick(const int *table, unsigned n, unsigned i) { return table[i]; }
