// As with a larger block, the summary may allow what the function does not.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
const char* function(void) { return "ab"; }

const char* summary(void) {
  static char text[] = "ab";
  return text;
}
