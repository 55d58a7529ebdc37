// Any length that the buffer allows, whatever its bytes are.
size_t strlen(const char* s) {
  size_t longest = 0;
  while (!is_certain(_EQ_(s[longest], 0))) longest++;
  size_t length = (size_t)sym_var(PTR_SIZE);
  assume(_ULE_(length, longest));
  return length;
}
