// A pointer may go far out and come back the same way.
// ARGS: check {} --data-model ILP32
// EXPECT: TRUE
int main(void) {
  char bytes[4] = {0};
  char* p = bytes;
  p += 0x7ffffff0;
  p += 15;
  p -= 0x7fffffff;
  return *p;
}
