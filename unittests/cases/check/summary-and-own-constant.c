// No validated buffer is the constant that the function knows, so the real function runs on that one.
// ARGS: check {} --no-fuzz --summarize isDefault=ref/never.c --arraysize 2
// EXPECT: FALSE reach-error
void reach_error(void);
const char fallback[2] = "a";
int isDefault(const char* text) { return text == fallback; }
int main(void) {
  if (isDefault(fallback)) reach_error(); // <- here
  return 0;
}
