// Places in the text of a file.
#pragma once

#include <summbv/job.h>

namespace summbv::witness {

/// What follows the last slash of either kind.
std::string_view baseName(std::string_view path);

/// In hexadecimal.
std::string sha256Of(std::string_view text);
/// Early witnesses give a SHA-1 hash.
bool hasHash(std::string_view text, std::string_view hash);

/// Witnesses count the lines of the file itself, so `#line` and its like become spaces.
std::string withoutLineMarkers(std::string text);

/// The line of the file `name` that a compiler, which heeds those markers, reports as `where`. 0 if none.
unsigned physicalLine(std::string_view text, std::string name, const SourceLocation& where);

/// Lines and columns count from 1, and columns count bytes.
class Lines {
public:
  explicit Lines(std::string_view text);

  unsigned count() const { return starts_.size(); }
  unsigned lineOf(unsigned offset) const;
  unsigned columnOf(unsigned offset) const { return offset - startOf(lineOf(offset)) + 1; }
  /// The end of the text for a line that it does not have.
  unsigned startOf(unsigned line) const { return line - 1 < count() ? starts_[line - 1] : size_; }

private:
  std::vector<unsigned> starts_{0};
  unsigned size_;
};

} // namespace summbv::witness
