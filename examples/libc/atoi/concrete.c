// A number that does not fit is undefined in C. Here it wraps.
int atoi(const char* s) {
  while (*s == ' ' || (*s >= '\t' && *s <= '\r')) s++;
  int negative = *s == '-';
  if (*s == '-' || *s == '+') s++;
  unsigned value = 0;
  for (; *s >= '0' && *s <= '9'; s++) value = value * 10 + (*s - '0');
  return (int)(negative ? -value : value);
}
