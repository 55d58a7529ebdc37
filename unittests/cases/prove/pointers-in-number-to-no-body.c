// A function with no body may write through the pointers that a wide number holds.
// ARGS: prove {}
// EXPECT: UNKNOWN
// SAYS: has no body
void fill(long long);
int main(void) {
  int x = 0, y = 0;
  union {
    int* pointers[2];
    long long number;
  } both = {{&x, &y}};
  fill(both.number);
  sassert(x == 0);
}
