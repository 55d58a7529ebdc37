#include "report/listings.h"

#include <summbv/files.h>

#include <llvm/ADT/StringExtras.h>

namespace summbv::report {
namespace {

constexpr std::size_t longestWholeFile = 300;
constexpr std::size_t mostLinesListed = 1500;
constexpr std::size_t mostUnreachedListed = 40;
constexpr std::size_t longestLineListed = 400;
constexpr unsigned linesAround = 3;

/// A `#line` directive can name any file, and a report that is passed on must not carry it off.
bool isSourceFile(const std::filesystem::path& file) {
  std::error_code missing;
  return llvm::is_contained({".c", ".h", ".i", ".inc", ".def", ".y", ".l"}, file.extension()) &&
         std::filesystem::is_regular_file(file, missing);
}

/// As Clang counts them.
std::vector<llvm::StringRef> splitLines(llvm::StringRef text) {
  std::vector<llvm::StringRef> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find_first_of("\r\n")));
    text = text.drop_front(lines.back().size());
    if (!text.consume_front("\r\n")) text = text.substr(1);
  }
  return lines;
}

std::string shownLine(llvm::StringRef line) {
  const auto parts = llvm::split(line.rtrim().take_front(longestLineListed), '\t');
  std::vector<std::string> pieces;
  for (const llvm::StringRef piece : parts) pieces.push_back(printable(piece));
  return llvm::join(pieces, "\t") + (line.rtrim().size() > longestLineListed ? " ..." : "");
}

/// The places that a reader looks for, the most telling first.
std::vector<SourceLocation> placesNamedIn(const Record& record) {
  std::vector<SourceLocation> places{record.where};
  for (const Record::Example& example : record.examples) places.push_back(example.where);
  for (const Record::Invariant& invariant : record.invariants) places.push_back(invariant.where);
  for (const Record::Example& example : record.examples) {
    for (const StackFrame& frame : example.stack) places.push_back(frame.where);
    for (const Record::Path& path : example.paths) llvm::append_range(places, llvm::reverse(path.lines));
  }
  return places;
}

void readLines(Record::Listing& listing, std::vector<unsigned> wanted) try {
  const std::string text = readText(listing.file, largestSource);
  const std::vector<llvm::StringRef> lines = splitLines(text);
  llvm::append_range(wanted, llvm::ArrayRef(listing.unreached).take_front(mostUnreachedListed));
  std::set<unsigned> numbers;
  const auto add = [&](std::size_t first, std::size_t last) {
    for (std::size_t number = first; number <= std::min(last, lines.size()); ++number) numbers.insert(number);
  };
  if (lines.size() <= longestWholeFile) add(1, lines.size());
  for (const unsigned line : wanted)
    if (line != 0 && numbers.size() < mostLinesListed)
      add(std::max(line, linesAround + 1) - linesAround, line + linesAround);
  for (const unsigned number : numbers) listing.lines.push_back({number, shownLine(lines[number - 1])});
} catch (const Error&) { // NOLINT(bugprone-empty-catch): a verdict is worth reporting without its source
}

} // namespace

void fillListings(Record& record, const std::map<SourceLocation, bool>& coverage) {
  std::vector<Record::Listing>& listings = record.listings;
  const auto listingOf = [&](const std::string& file) -> Record::Listing& {
    const auto found = std::ranges::find(listings, file, &Record::Listing::file);
    return found != listings.end() ? *found : listings.emplace_back(Record::Listing{file});
  };
  for (const Record::Listing& given : std::exchange(listings, {})) {
    std::string& role = listingOf(given.file).role;
    role += (role.empty() ? "" : " and ") + given.role;
  }
  std::map<std::string, std::vector<unsigned>> wanted;
  for (const SourceLocation& where : placesNamedIn(record))
    wanted[listingOf(where.file).file].push_back(where.line);
  for (const auto& [where, isReached] : coverage)
    (isReached ? listingOf(where.file).reached : listingOf(where.file).unreached).push_back(where.line);
  std::erase_if(listings, [](const Record::Listing& listing) { return !isSourceFile(listing.file); });
  for (Record::Listing& listing : listings) readLines(listing, std::move(wanted[listing.file]));
}

const Record::Line* findLine(const Record& record, const SourceLocation& where) {
  const auto listing = std::ranges::find(record.listings, where.file, &Record::Listing::file);
  if (listing == record.listings.end()) return nullptr;
  const auto line = std::ranges::find(listing->lines, where.line, &Record::Line::number);
  return line == listing->lines.end() ? nullptr : &*line;
}

} // namespace summbv::report
