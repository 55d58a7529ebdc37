// Also finds what lies after the terminator.
// ARGS: -func ref/strrchr.c --summname summ_strrchr --lib {} --arraysize 4
// EXPECT: Neither
char *summ_strrchr(const char *s, int c) {
  char *last = 0;
  for (;; s++) {
    last = (char *)_ITE_VAR_(_EQ_(*s, (char)c), s, last);
    if (is_certain(_EQ_(*s, 0))) return last;
  }
}
