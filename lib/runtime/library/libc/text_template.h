// The functions that string.h and wchar.h have in common. The including file defines:
//
//   CHAR, SOUGHT       the character type, and the type in which a character to look for is passed
//   MEMORY             what the block functions point to
//   STR, STP, MEM      the names: STR(len) is strlen or wcslen
//   TOKENISE           the name of the reentrant tokeniser
//   ORDER(a, b)        what a comparison returns for two characters

MEMORY* MEM(move)(MEMORY* to, const MEMORY* from, size_t n) {
  __builtin_memmove(to, from, n * sizeof(CHAR));
  return to;
}

MEMORY* MEM(cpy)(MEMORY* to, const MEMORY* from, size_t n) {
  __builtin_memmove(to, from, n * sizeof(CHAR));
  return to;
}

MEMORY* MEM(pcpy)(MEMORY* to, const MEMORY* from, size_t n) { return (CHAR*)MEM(cpy)(to, from, n) + n; }

MEMORY* MEM(chr)(const MEMORY* block, SOUGHT c, size_t n) {
  const CHAR* s = block;
  for (size_t i = 0; i < n; i++)
    if (s[i] == (CHAR)c) return (CHAR*)s + i;
  return NULL;
}

int MEM(cmp)(const MEMORY* left, const MEMORY* right, size_t n) {
  const CHAR *a = left, *b = right;
  // Unlike a search, a comparison may read past the first difference, and glibc's does.
  touch(a, n * sizeof(CHAR));
  touch(b, n * sizeof(CHAR));
  for (size_t i = 0; i < n; i++)
    if (a[i] != b[i]) return ORDER(a[i], b[i]);
  return 0;
}

size_t STR(len)(const CHAR* s) {
  size_t length = 0;
  while (s[length]) length++;
  return length;
}

size_t STR(nlen)(const CHAR* s, size_t n) {
  size_t length = 0;
  while (length < n && s[length]) length++;
  return length;
}

CHAR* STP(cpy)(CHAR* to, const CHAR* from) {
  while ((*to = *from++)) to++;
  return to;
}

CHAR* STR(cpy)(CHAR* to, const CHAR* from) {
  STP(cpy)(to, from);
  return to;
}

CHAR* STP(ncpy)(CHAR* to, const CHAR* from, size_t n) {
  size_t i = 0;
  for (; i < n && from[i]; i++) to[i] = from[i];
  MEM(set)(to + i, 0, n - i);
  return to + i;
}

CHAR* STR(ncpy)(CHAR* to, const CHAR* from, size_t n) {
  STP(ncpy)(to, from, n);
  return to;
}

CHAR* STR(cat)(CHAR* to, const CHAR* from) {
  STP(cpy)(to + STR(len)(to), from);
  return to;
}

CHAR* STR(ncat)(CHAR* to, const CHAR* from, size_t n) {
  CHAR* end = to + STR(len)(to);
  for (size_t i = 0; i < n && from[i]; i++) *end++ = from[i];
  *end = 0;
  return to;
}

CHAR* STR(dup)(const CHAR* s) {
  size_t size = STR(len)(s) + 1;
  CHAR* copy = malloc(size * sizeof(CHAR));
  return copy ? MEM(cpy)(copy, s, size) : NULL;
}

int STR(cmp)(const CHAR* a, const CHAR* b) {
  while ((*a == *b) & (*a != 0)) a++, b++;
  return ORDER(*a, *b);
}

int STR(ncmp)(const CHAR* a, const CHAR* b, size_t n) {
  for (size_t i = 0; i < n; i++)
    if ((a[i] != b[i]) | (a[i] == 0)) return ORDER(a[i], b[i]);
  return 0;
}

int STR(coll)(const CHAR* a, const CHAR* b) { return STR(cmp)(a, b); }

size_t STR(xfrm)(CHAR* to, const CHAR* from, size_t n) {
  size_t length = STR(len)(from);
  if (n != 0) MEM(cpy)(to, from, length < n ? length + 1 : n);
  return length;
}

CHAR* STR(chrnul)(const CHAR* s, SOUGHT c) {
  while ((*s != (CHAR)c) & (*s != 0)) s++;
  return (CHAR*)s;
}

CHAR* STR(chr)(const CHAR* s, SOUGHT c) {
  for (; *s != (CHAR)c; s++)
    if (*s == 0) return NULL;
  return (CHAR*)s;
}

CHAR* STR(rchr)(const CHAR* s, SOUGHT c) {
  const CHAR* last = NULL;
  do {
    if (*s == (CHAR)c) last = s;
  } while (*s++);
  return (CHAR*)last;
}

/// Never true of the NUL.
static int isAmong(CHAR c, const CHAR* set) {
  int found = 0;
  for (; *set; set++) found |= *set == c;
  return found;
}

size_t STR(spn)(const CHAR* s, const CHAR* accept) {
  size_t length = 0;
  while (isAmong(s[length], accept)) length++;
  return length;
}

size_t STR(cspn)(const CHAR* s, const CHAR* reject) {
  size_t length = 0;
  while ((s[length] != 0) & (isAmong(s[length], reject) == 0)) length++;
  return length;
}

CHAR* STR(pbrk)(const CHAR* s, const CHAR* accept) {
  s += STR(cspn)(s, accept);
  return *s ? (CHAR*)s : NULL;
}

CHAR* STR(str)(const CHAR* haystack, const CHAR* needle) {
  for (;; haystack++) {
    size_t i = 0;
    while ((needle[i] != 0) & (haystack[i] == needle[i])) i++;
    if (needle[i] == 0) return (CHAR*)haystack;
    if (haystack[i] == 0) return NULL;
  }
}

CHAR* TOKENISE(CHAR* s, const CHAR* delimiters, CHAR** rest) {
  if (!s) s = *rest;
  s += STR(spn)(s, delimiters);
  CHAR* end = s + STR(cspn)(s, delimiters);
  *rest = end;
  if (end == s) return NULL;
  if (*end) {
    *end = 0;
    *rest = end + 1;
  }
  return s;
}
