// Fields and elements are variables of the invariant.
// ARGS: prove {}
// EXPECT: TRUE
// SAYS: == bank.total
struct account { int balance[2]; int total; } bank;
int main(void) {
  while (unknown()) { bank.balance[unknown() != 0]++; bank.total++; }
  sassert(bank.balance[0] + bank.balance[1] == bank.total);
}
