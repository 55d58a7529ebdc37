unsigned midpoint(unsigned a, unsigned b) { return (unsigned)(((unsigned long long)a + b) / 2); }

unsigned midpoint_by_bits(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }

/* Drops a carry. */
unsigned midpoint_by_halves(unsigned a, unsigned b) { return a / 2 + b / 2; }
