// Any difference that two bytes can have.
int strcmp(const char* a, const char* b) {
  int difference = (int)(size_t)sym_var(INT_SIZE);
  assume(_AND_(_GE_(difference, -255), _LE_(difference, 255)));
  return difference;
}
