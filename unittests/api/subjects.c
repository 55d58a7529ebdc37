#include <stdlib.h>
#include <string.h>

int external(int* cell, int number);

int quotient(int a, int b) { return a / b; }

int successor(int a) { return a + 1; }

int ends(int how) {
  if (how == 1) exit(7);
  if (how == 2) abort();
  if (how == 3) return external(0, 0);
  return 0;
}

int delegates(int number) {
  int cell = 5;
  int result = external(&cell, number);
  return result ^ cell;
}

int calls_successor(int a) { return successor(a); }

int counter;
int count(void) { return ++counter; }

void mark(char* text) { text[strlen(text) / 2] = '*'; }

int* boxed(int number) {
  int* box = malloc(sizeof *box);
  *box = number;
  return box;
}

struct pair {
  short first;
  long long second;
};
struct pair with_low_bit_flipped(struct pair pair) { return (struct pair){pair.first, pair.second ^ 1}; }

int is_positive(double x) { return x > 0; }

size_t pointer_size(void) { return sizeof(void*); }

size_t length(const char* text) {
  size_t size = 0;
  while (text[size] != 0) size++;
  return size;
}
size_t library_length(const char* text) { return strlen(text); }
size_t short_length(const char* text) { return text[0] != 0; }

int zero(int unused) { return 0; }

int spins(int unused) {
  for (unsigned long long turn = 1; turn != 0; turn++) {
  }
  return 0;
}

int wrong_or_spins(int number) { return number == 4 ? 1 : spins(number); }

int hoards(int unused) {
  for (;;) memset(malloc(1 << 16), 1, 1 << 16);
}
