// Copies up to n bytes, and stops after the first c.
void* memccpy(void* dest, const void* src, int c, size_t n) {
  char* to = dest;
  void* after = NULL;
  cnstr_t more = _NEQ_(n, 0), copying = true;
  push_pc();
  for (size_t i = 0; is_sat(more); i++) {
    assume(more);
    copying = _AND_(copying, more);
    char byte = ((const char*)src)[i];
    cond_write(to + i, byte, copying);
    cnstr_t found = _EQ_(byte, (char)c);
    after = (void*)_ITE_VAR_(_AND_(copying, found), to + i + 1, after);
    more = _AND_(_NOT_(found), _ULT_(i + 1, n));
  }
  pop_pc();
  return after;
}
