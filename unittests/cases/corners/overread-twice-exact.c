// Reading one place past an object twice finds the same garbage.
// ARGS: -func {} --funcname function --summname summary --allow-overread --maxvalue 7
// EXPECT: Exact
int function(char* p, size_t i) { return 0; }

int summary(char* p, size_t i) { return p[i] - p[i]; }
