// Goes forwards and keeps the last match. Going backwards from n would make every address symbolic.
void* memrchr(const void* s, int c, size_t n) {
  const unsigned char* bytes = s;
  void* last = NULL;
  push_pc();
  for (size_t i = 0; is_sat(_ULT_(i, n)); i++) {
    cnstr_t inside = _ULT_(i, n);
    assume(inside);
    last = (void*)_ITE_VAR_(_AND_(inside, _EQ_(bytes[i], (unsigned char)c)), bytes + i, last);
  }
  pop_pc();
  return last;
}
