#include "runtime/embedded.h"

#include <catch2/catch.hpp>

#include <fstream>
#include <iterator>

using namespace summbv;

namespace {

std::string contentsOf(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}

} // namespace

TEST_CASE("each data model has its own libc") {
  CHECK((runtime::libcBitcode(DataModel::ILP32) == contentsOf(SUMMBV_BITCODE "/libc32.bc")));
  CHECK((runtime::libcBitcode(DataModel::LP64) == contentsOf(SUMMBV_BITCODE "/libc64.bc")));
}

TEST_CASE("a shipped summary is the example of that name") {
  CHECK(runtime::shippedSummary("strlen").value_or("") == contentsOf(SUMMBV_SUMMARIES "/strlen/strlen.c"));
  CHECK_FALSE(runtime::shippedSummary("concrete"));
  CHECK_FALSE(runtime::shippedSummary("libc32"));
}
