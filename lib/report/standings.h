// Records counted, and put in a few words.
#pragma once

#include <summbv/record.h>

namespace summbv::report {

/// Only the standings that occur, the worst first.
std::map<Standing, std::size_t> tallyOf(std::span<const Record> records);
/// `2 failed, 40 passed`.
std::string tallyText(std::span<const Record> records);
/// The verdict, what was expected instead, and the message.
std::string outcomeText(const Record& record);
/// `0.013`, whatever the locale.
std::string secondsText(double seconds);

} // namespace summbv::report
