// But what it makes of a literal is not just any number.
// ARGS: prove {}
// EXPECT: UNKNOWN
// SAYS: 'length_of' has no body
int main(void) { sassert(length_of("text") == 4); }
