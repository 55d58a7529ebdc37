// Four steps of a quarter of the address space lead back into the object.
// ARGS: check {} --data-model ILP32
// EXPECT: FALSE out-of-bounds
int main(void) {
  char bytes[4] = {0};
  char* p = bytes;
  for (int i = 0; i < 4; i++) p += 1 << 30;
  return *p; // <- here
}
