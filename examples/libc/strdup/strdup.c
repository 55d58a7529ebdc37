// The block is as large as the longest string needs. A summary's block may be larger than the function's, and
// what it holds beyond that size does not count.

static char* copyFrom(const char* s, size_t i) {
  char byte = s[i];
  cnstr_t more = _NEQ_(byte, 0);
  // A new block is zeroed, so it has its NUL already.
  if (!is_sat(more)) return mem_alloc(i + 1);
  push_pc();
  assume(more);
  char* copy = copyFrom(s, i + 1);
  pop_pc();
  copy[i] = byte;
  return copy;
}

char* strdup(const char* s) { return copyFrom(s, 0); }
