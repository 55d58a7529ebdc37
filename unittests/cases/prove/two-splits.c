// Needs a case for each way that two conditions can fall.
// ARGS: prove {} --engine learner
// EXPECT: TRUE
int main(void) {
  int isOn = unknown(), count = unknown(), first = 0, second = 0;
  for (int left = count; isOn > 0 && left > 0; left--) first += 3;
  for (; count > 0; count--) second += isOn > 0 ? 3 : 0;
  sassert(first == second);
}
