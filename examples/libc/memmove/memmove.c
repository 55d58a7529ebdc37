// Reads on the way down the recursion and writes on the way back. Every read comes before every write, so it
// does not matter how the blocks overlap.

static void moveFrom(char* dest, const char* src, size_t i, size_t n) {
  cnstr_t inside = _ULT_(i, n);
  if (!is_sat(inside)) return;
  push_pc();
  assume(inside);
  char byte = src[i];
  moveFrom(dest, src, i + 1, n);
  pop_pc();
  cond_write(dest + i, byte, inside);
}

void* memmove(void* dest, const void* src, size_t n) {
  moveFrom(dest, src, 0, n);
  return dest;
}
