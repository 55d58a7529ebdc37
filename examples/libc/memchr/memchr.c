// n may be larger than the buffer as long as c is in it, so no byte after a match is read.

static void* findFrom(const unsigned char* s, unsigned char c, size_t i, size_t n) {
  cnstr_t inside = _ULT_(i, n);
  if (!is_sat(inside)) return NULL;
  push_pc();
  assume(inside);
  const void* result = s + i;
  cnstr_t differs = _NEQ_(s[i], c);
  if (is_sat(differs)) {
    assume(differs);
    result = (void*)_ITE_VAR_(differs, findFrom(s, c, i + 1, n), result);
  }
  pop_pc();
  return (void*)_ITE_VAR_(inside, result, NULL);
}

void* memchr(const void* s, int c, size_t n) { return findFrom(s, c, 0, n); }
