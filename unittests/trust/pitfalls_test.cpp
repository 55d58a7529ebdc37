// Faults that the summaries and libc models of other tools have shipped with. Each is refuted.
#include "oracle.h"

#include <catch2/catch.hpp>

using namespace trust;

namespace {

/// The arguments for which a fault shows.
enum class Shows { Always, WhenConcrete, WhenSymbolic };

struct Pitfall {
  const char* fault;
  const char* name;
  const char* summary;
  Shows shows = Shows::Always;
};

constexpr Pitfall pitfalls[] = {
    {"strncmp gives 1 for any difference", "strncmp", R"(
int strncmp(const char* a, const char* b, size_t n) {
  if (n == 0) return 0;
  int rest = *a != 0 && *a == *b ? strncmp(a + 1, b + 1, n - 1) : 0;
  return _ITE_VAR_(_NEQ_(*a, *b), 1, rest);
})"},
    {"strncmp takes a prefix for equal", "strncmp", R"(
int strncmp(const char* a, const char* b, size_t n) {
  for (size_t i = 0; i < n && a[i] != 0 && b[i] != 0; i++)
    if (a[i] != b[i]) return (unsigned char)a[i] - (unsigned char)b[i];
  return 0;
})"},
    {"strncmp compares a byte when n is 0", "strncmp", R"(
int strncmp(const char* a, const char* b, size_t n) {
  for (; n > 1 && *a != 0 && *a == *b; n--) a++, b++;
  return (unsigned char)*a - (unsigned char)*b;
})"},
    {"strncpy does not pad", "strncpy", R"(
char* strncpy(char* dest, const char* src, size_t n) {
  cnstr_t copying = true;
  for (size_t i = 0; is_sat(_AND_(copying, _ULT_(i, n))); i++) {
    cond_write(dest + i, src[i], _AND_(copying, _ULT_(i, n)));
    copying = _AND_(copying, _NEQ_(src[i], 0));
  }
  return dest;
})"},
    {"strstr finds a needle that cannot be there", "strstr", R"(
char* strstr(const char* haystack, const char* needle) {
  for (;; haystack++) {
    size_t i = 0;
    while (needle[i] != 0 && haystack[i] == needle[i]) i++;
    if (needle[i] == 0 || (i > 0 && haystack[i] == 0)) return (char*)haystack;
    if (*haystack == 0) return NULL;
  }
})"},
    {"strcmp goes on past a symbolic NUL", "strcmp", R"(
int strcmp(const char* a, const char* b) {
  int x = (unsigned char)*a, y = (unsigned char)*b;
  if ((!is_symbolic(x) && x == 0) || (!is_symbolic(y) && y == 0)) return x - y;
  return _ITE_VAR_(_EQ_(x, y), strcmp(a + 1, b + 1), x - y);
})",
     Shows::WhenSymbolic},
    {"strcmp compares signed bytes", "strcmp", R"(
int strcmp(const char* a, const char* b) {
  while (*a != 0 && *a == *b) a++, b++;
  return *a - *b;
})"},
    {"strchr does not find the NUL", "strchr", R"(
char* strchr(const char* s, int c) {
  if (is_certain(_EQ_(*s, 0))) return NULL;
  return (char*)_ITE_VAR_(_EQ_(*s, 0), NULL, _ITE_VAR_(_EQ_(*s, (char)c), s, strchr(s + 1, c)));
})"},
    {"strcat writes a byte too many", "strcat", R"(
char* strcat(char* dest, const char* src) {
  char* end = dest;
  while (*end != 0) end++;
  while ((*end++ = *src++) != 0) continue;
  *end = 0;
  return dest;
})"},
    {"memchr does not cut c down to a byte", "memchr", R"(
void* memchr(const void* s, int c, size_t n) {
  for (size_t i = 0; i < n; i++) {
    const unsigned char* at = (const unsigned char*)s + i;
    if (*at == (unsigned char)c) return (void*)_ITE_VAR_(_EQ_(*at, c), at, NULL);
  }
  return NULL;
})"},
    {"memccpy copies a byte for a concrete n of 0", "memccpy", R"(
void* memccpy(void* dest, const void* src, int c, size_t n) {
  if (!is_symbolic(n) && n == 0) n = 1;
  for (size_t i = 0; i < n; i++)
    if ((((char*)dest)[i] = ((const char*)src)[i]) == (char)c) return (char*)dest + i + 1;
  return NULL;
})",
     Shows::WhenConcrete},
    {"strlcpy terminates for a concrete n of 0", "strlcpy", R"(
size_t strlcpy(char* dest, const char* src, size_t n) {
  size_t length = 0, i = 0;
  while (src[length] != 0) length++;
  for (; i < length && i + 1 < n; i++) dest[i] = src[i];
  cond_write(dest + i, 0, is_symbolic(n) ? _NEQ_(n, 0) : true);
  return length;
})",
     Shows::WhenConcrete},
};

} // namespace

TEST_CASE("the faults are real") {
  std::vector<Pair> pairs;
  for (const Pitfall& pitfall : pitfalls) pairs.push_back(libcPair(pitfall.name, pitfall.summary));
  const std::vector<Relation> relations = relateNatively(Workspace(), pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    INFO(pitfalls[i].fault);
    // A native run has only concrete arguments.
    const bool hidden = pitfalls[i].shows == Shows::WhenSymbolic;
    CHECK(relations[i].verdict() == (hidden ? summbv::Verdict::Exact : summbv::Verdict::Neither));
  }
}

TEST_CASE("the faults of other tools' summaries are refuted") {
  const Workspace workspace;
  for (const Pitfall& pitfall : pitfalls) {
    for (summbv::DataModel model : {summbv::DataModel::ILP32, summbv::DataModel::LP64}) {
      summbv::Validation job = validationOf(workspace, libcPair(pitfall.name, pitfall.summary));
      job.bounds.arraySize = 4;
      job.compile.dataModel = model;
      const summbv::Report report = summbv::validate(job);
      INFO(pitfall.fault << ' ' << report.reason);
      CHECK(report.verdict == summbv::Verdict::Neither);
      CHECK(report.extra.has_value());
      if (report.extra && pitfall.shows == Shows::WhenConcrete)
        CHECK(report.extra->context != summbv::Context::Symbolic);
    }
  }
}
