// Within one buffer, the two are the same pointer.
// ARGS: -func {} --funcname function --summname summary --overlap p,q
// EXPECT: Exact
char* function(char* p, char* q) { return q; }

char* summary(char* p, char* q) { return p + (q - p); }
