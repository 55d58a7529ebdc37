// Each object here is used only while it lives, in spite of the jumps.
// ARGS: check {}
// EXPECT: TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

struct pair {
  int values[2];
};

static struct pair make(int x) { return (struct pair){{x, 2}}; }
static int get(const int* p) { return *p; }
static void finish(int** p) { **p += 1; }

static int backwards(void) {
  int* p = 0;
again:
  if (p) return *p;
  int x = 3;
  p = &x;
  goto again;
}

static int sameLiteral(void) {
  const int *p = 0, *q;
  int j = 0;
again:
  q = p, p = &(const int){j++};
  if (j < 2) goto again;
  return p == q && *q == 1;
}

static int reentered(void) {
  int turns = 0;
  {
    int x;
  inside:
    x = turns;
    turns = get(&x) + 1;
  }
  if (turns < 3) goto inside;
  return turns;
}

static int cleanedUp(int n) {
  int total = 0;
  for (int i = 0; i < 3; i++) {
  start:;
    int x = i, lengths[n];
    int* guard __attribute__((cleanup(finish))) = &x;
    lengths[0] = x;
    if (i == 1) continue;
    total += lengths[0] + make(i).values[1];
  }
  return total;
}

static int duff(int n) {
  int total = 0;
  switch (n % 2) {
    do {
      int step;
    case 0:
      step = 1;
      total += get(&step);
    case 1:
      step = 2;
      total += get(&step);
    } while ((n -= 2) > 0);
  }
  return total;
}

int main(void) {
  assert(backwards() == 3 && sameLiteral() && reentered() == 3 && cleanedUp(2) == 6 && duff(5) == 8);
  struct pair viaBlock = ({
    const int* inner = (int[]){4, 5};
    make(inner[1]);
  });
  assert(viaBlock.values[0] == 5);
  int count = 0;
  for (int i = 0; i < 40; i++) {
    int bit = __VERIFIER_nondet_int() & 1;
    if (get(&bit)) count++;
  }
  assert(count <= 40);
}
