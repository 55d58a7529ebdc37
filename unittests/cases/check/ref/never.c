int never(const char* text) { return 0; }
