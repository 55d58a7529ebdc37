// A million short steps lead back into the object.
// ARGS: check {} --data-model ILP32
// EXPECT: FALSE out-of-bounds
int main(void) {
  char bytes[4] = {0};
  char* p = bytes;
  for (int i = 0; i < 1 << 21; i++) p += 2048;
  return *p; // <- here
}
