// Keeps the strings equal for as long as they can be: the case that gets a program past a password.
int strcmp(const char* a, const char* b) {
  for (;; a++, b++) {
    int x = (unsigned char)*a, y = (unsigned char)*b;
    if (!is_sat(_EQ_(x, y))) return x - y;
    assume(_EQ_(x, y));
    if (!is_sat(_NEQ_(x, 0))) return 0;
    assume(_NEQ_(x, 0));
  }
}
