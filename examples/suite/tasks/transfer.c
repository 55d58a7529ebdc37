extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int main(void) {
  int from = 1000, to = 0;
  while (__VERIFIER_nondet_int()) {
    int amount = __VERIFIER_nondet_int();
    if (amount < -to || amount > from) continue;
    from -= amount;
    to += amount;
  }
  if (from + to != 1000) reach_error();
  return 0;
}
