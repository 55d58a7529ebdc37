// Each byte that n can reach becomes i < n ? src[i] : dest[i].
void* memcpy(void* dest, const void* src, size_t n) {
  push_pc();
  for (size_t i = 0; is_sat(_ULT_(i, n)); i++) {
    // The assumption makes the read valid. The write outlives it, and needs the guard itself.
    cnstr_t inside = _ULT_(i, n);
    assume(inside);
    cond_write((char*)dest + i, ((const char*)src)[i], inside);
  }
  pop_pc();
  return dest;
}
