// Nothing is read, and a conditional write is checked only where its guard holds: no assumption is needed.
void* memset(void* s, int c, size_t n) {
  for (size_t i = 0; is_sat(_ULT_(i, n)); i++) cond_write((char*)s + i, (char)c, _ULT_(i, n));
  return s;
}
