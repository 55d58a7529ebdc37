// Needs a coefficient that only the size of a step suggests.
// ARGS: prove {} --engine learner
// EXPECT: TRUE
// SAYS: sum <= 255 [*] count
unsigned char __VERIFIER_nondet_uchar(void);
int main(void) {
  int sum = 0, count = 0;
  while (count < 1000 && unknown()) sum += __VERIFIER_nondet_uchar(), count++;
  sassert(sum <= 255000);
}
