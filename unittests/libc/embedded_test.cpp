#include "runtime/embedded.h"
#include "tool/scratch.h"

#include <catch2/catch.hpp>

using namespace summbv;

TEST_CASE("each data model has its own libc") {
  CHECK((runtime::libcBitcode(DataModel::ILP32) == test::readFile(SUMMBV_BITCODE "/libc32.bc")));
  CHECK((runtime::libcBitcode(DataModel::LP64) == test::readFile(SUMMBV_BITCODE "/libc64.bc")));
}

TEST_CASE("a shipped summary is the example of that name") {
  CHECK(runtime::shippedSummary("strlen").value_or("") ==
        test::readFile(SUMMBV_SUMMARIES "/strlen/strlen.c"));
  CHECK_FALSE(runtime::shippedSummary("concrete"));
  CHECK_FALSE(runtime::shippedSummary("libc32"));
}
