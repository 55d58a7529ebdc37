// Forgets the source: each of the first n bytes may become anything.
void* memcpy(void* dest, const void* src, size_t n) {
  for (size_t i = 0; is_sat(_ULT_(i, n)); i++) cond_write((char*)dest + i, sym_var(CHAR_SIZE), _ULT_(i, n));
  return dest;
}
