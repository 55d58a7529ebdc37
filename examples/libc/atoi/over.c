// Any int. The caller's branches on the number then cost no multiplications.
int atoi(const char* s) { return (int)(size_t)sym_var(INT_SIZE); }
