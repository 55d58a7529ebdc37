// Do two rewrites of a function do what it does? Run it in this folder.
#include <summbv/report.h>

#include <iostream>

namespace {

summbv::Verdict compareWith(const std::string& rewrite) {
  const summbv::Report report =
      summbv::validate({.function = {"midpoint.c", "midpoint"}, .summary = {"midpoint.c", rewrite}});
  std::cout << rewrite << ": " << summbv::name(report.verdict) << '\n';
  if (report.extra) std::cout << "  differs at " << summbv::toCall("midpoint", report.extra->input) << '\n';
  return report.verdict;
}

} // namespace

int main() try {
  const summbv::Verdict byBits = compareWith("midpoint_by_bits");
  const summbv::Verdict byHalves = compareWith("midpoint_by_halves");
  return byBits == summbv::Verdict::Exact && byHalves == summbv::Verdict::Neither ? 0 : 1;
} catch (const summbv::Error& error) {
  std::cerr << summbv::toText(error);
  return 2;
}
