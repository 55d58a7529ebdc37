// The caller may write to the function's result, and not to the summary's.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
// SAYS: read_only
char* function(void) {
  static char text[] = "ab";
  return text;
}

char* summary(void) { return "ab"; }
