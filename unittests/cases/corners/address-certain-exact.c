// The order of two buffers is certain, whichever it is.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int function(char* p, char* q) { return p < q; }

int summary(char* p, char* q) { return is_certain(_ULT_(p, q)); }
