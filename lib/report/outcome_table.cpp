#include "report/outcome_table.h"

#include "report/data.h"
#include "report/terminal.h"
#include "support/count_of.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Unicode.h>

#include <array>

namespace summbv::report {
namespace {

/// How many elements of a buffer a row shows. One structure is wide enough.
std::size_t mostShownOf(const Buffer& buffer) {
  if (isText(buffer.elements)) return 16;
  return buffer.elements.empty() || buffer.elements.front().parts.empty() ? 6 : 1;
}

struct Piece {
  std::string text;
  bool differs = false;
};
using Cell = std::vector<Piece>;
/// The label, the function's side and the summary's.
using Row = std::array<Cell, 3>;

std::size_t widthOf(const Piece& piece) { return llvm::sys::unicode::columnWidthUTF8(printable(piece.text)); }

std::size_t widthOf(const Cell& cell) {
  std::size_t width = 0;
  for (const Piece& piece : cell) width += widthOf(piece);
  return width;
}

std::string spell(const Datum& datum) {
  return initialiser(datum,
                     [](const Datum& part) { return part.kind == Datum::Kind::Unset ? "unset" : part.text; });
}

/// The elements that a row shows, and which of the buffer's elements differ.
struct Window {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<bool> differences;

  bool differsAt(std::size_t index) const { return index < differences.size() && differences[index]; }
};

Window windowOn(const Buffer* function, const Buffer* summary, const Buffer* before) {
  Window window;
  const Buffer& either = function ? *function : *summary;
  if (function && summary) {
    for (std::size_t i = 0; i < function->elements.size(); ++i)
      window.differences.push_back(i >= summary->elements.size() ||
                                   differs(function->elements[i], summary->elements[i]));
  }
  std::size_t focus = std::ranges::find(window.differences, true) - window.differences.begin();
  if (focus == window.differences.size())
    focus =
        before ? std::ranges::mismatch(either.elements, before->elements).in1 - either.elements.begin() : 0;

  std::size_t size = std::max(either.elements.size(), summary ? summary->elements.size() : 0);
  std::size_t shown = std::min(size, mostShownOf(either));
  window.begin = std::min(focus - std::min(focus, shown / 3), size - shown);
  window.end = window.begin + shown;
  return window;
}

Cell bufferCell(const Buffer& buffer, const Window& window) {
  std::span<const Datum> elements = buffer.elements;
  std::size_t end = std::min(window.end, elements.size());
  bool quoted = isText(elements) && std::ranges::count(elements, Datum::Kind::Unset, &Datum::kind) == 0;
  std::vector<std::uint8_t> bytes = bytesOf(elements);

  Cell cell{{std::string(window.begin > 0 ? "..." : "") + (quoted ? "\"" : "{")}};
  for (std::size_t i = window.begin; i < end; ++i) {
    if (!quoted && i > window.begin) cell.push_back({", "});
    cell.push_back({quoted ? escapedByte(bytes, i) : spell(elements[i]), window.differsAt(i)});
  }
  cell.push_back({std::string(quoted ? "\"" : "}") + (end < elements.size() ? "..." : "")});
  return cell;
}

class TableBuilder {
public:
  explicit TableBuilder(const Counterexample& example)
      : example_(example), summary_(example.summary ? &*example.summary : nullptr) {}

  std::vector<Row> build() {
    rows_.push_back({Cell{}, Cell{{"function"}}, Cell{{"summary"}}});
    addEnding();
    for (const Buffer& buffer : example_.function.memory)
      addBuffer(&buffer, summary_ ? findNamed(summary_->memory, buffer.name) : nullptr);
    if (summary_) {
      for (const Buffer& buffer : summary_->memory)
        if (!findNamed(example_.function.memory, buffer.name)) addBuffer(nullptr, &buffer);
    }
    for (const Datum& global : example_.function.globals) addGlobal(global);
    if (const auto& difference = example_.difference; difference && !marksAnything())
      rows_.push_back(
          {Cell{{difference->place}}, Cell{{difference->function, true}}, Cell{{difference->summary, true}}});
    return std::move(rows_);
  }

private:
  bool marksAnything() const {
    const auto isMarked = [](const Cell& cell) { return std::ranges::any_of(cell, &Piece::differs); };
    return std::ranges::any_of(rows_, [&](const Row& row) { return std::ranges::any_of(row, isMarked); });
  }

  void addEnding() {
    const Outcome& function = example_.function;
    bool marked =
        summary_ && (function.ending != summary_->ending ||
                     (function.result && summary_->result && differs(*function.result, *summary_->result)));
    rows_.push_back(
        {Cell{{"result"}}, Cell{{endingOf(function), marked}}, Cell{{summaryEndingOf(example_), marked}}});
  }

  void addBuffer(const Buffer* function, const Buffer* summary) {
    const Buffer& either = function ? *function : *summary;
    const Buffer* before = findNamed(example_.input.buffers, either.name);
    auto unchanged = [&](const Buffer* after) {
      return !after || (!after->freed && after->elements == before->elements);
    };
    if (before && unchanged(function) && unchanged(summary)) return;

    Window window = windowOn(function, summary, before);
    auto cell = [&](const Buffer* buffer, const Buffer* other) -> Cell {
      if (!buffer) return {};
      if (buffer->freed) return {{"freed", other && !other->freed}};
      Cell contents = bufferCell(*buffer, window);
      const auto remark = [&](const std::string& text, bool isWrong) {
        contents.insert(contents.end(), {{" "}, {"(" + text + ")", isWrong && buffer == summary}});
      };
      if (other && other->elements.size() != buffer->elements.size())
        remark(countOf(bytesOf(buffer->elements).size(), "byte"),
               buffer->elements.size() < other->elements.size());
      if (buffer->readOnly && !(other && other->readOnly)) remark("read-only", other != nullptr);
      return contents;
    };
    std::string label = either.name;
    if (window.begin > 0) label += "[" + std::to_string(window.begin) + "...]";
    rows_.push_back({Cell{{label}}, cell(function, summary), cell(summary, function)});
  }

  /// No global array is an input, so only a difference tells which part of it matters.
  void addArray(const Datum& function, const Datum* summary) {
    if (summary && !differs(function, *summary)) return;
    const Buffer first{.name = function.name, .elements = function.parts};
    const Buffer second{.elements = summary ? summary->parts : std::vector<Datum>()};
    addBuffer(&first, summary ? &second : nullptr);
  }

  void addGlobal(const Datum& function) {
    const Datum* summary = summary_ ? findNamed(summary_->globals, function.name) : nullptr;
    const Datum* before = findNamed(example_.input.globals, function.name);
    if (function.kind == Datum::Kind::Array) return addArray(function, summary);
    bool marked = summary && differs(function, *summary);
    if (!marked && before && !differs(*before, function)) return;
    rows_.push_back({Cell{{function.name}}, Cell{{spell(function), marked}},
                     summary ? Cell{{spell(*summary), marked}} : Cell{}});
  }

  const Counterexample& example_;
  const Outcome* summary_;
  std::vector<Row> rows_;
};

} // namespace

bool differs(const Datum& function, const Datum& summary) {
  if (function.kind == Datum::Kind::Unset) return false;
  if (function.parts.empty()) return spell(function) != spell(summary);
  return !std::ranges::equal(function.parts, summary.parts, std::not_fn(differs));
}

std::string endingOf(const Outcome& outcome) {
  std::string value = outcome.result ? spell(*outcome.result) : "";
  if (outcome.ending == Outcome::Ending::Aborted) return "abort()";
  if (outcome.ending == Outcome::Ending::Exited) return "exit(" + value + ")";
  return outcome.result ? value : "returns";
}

std::string summaryEndingOf(const Counterexample& example) {
  return example.summary ? endingOf(*example.summary) : example.faults ? "faults" : "no behaviour";
}

std::string outcomeTable(const Counterexample& example, TextStyle style) {
  constexpr std::size_t gap = 3;
  std::vector<Row> rows = TableBuilder(example).build();
  std::array<std::size_t, 3> widths{};
  for (const Row& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], widthOf(row[i]) + gap);

  std::string table;
  for (const Row& row : rows) {
    std::string line;
    std::string marks;
    for (std::size_t i = 0; i < row.size(); ++i) {
      for (const Piece& piece : row[i]) {
        line += piece.differs ? paint(piece.text, Colour::Red, style) : printable(piece.text);
        marks.append(widthOf(piece), piece.differs ? '^' : ' ');
      }
      line.append(widths[i] - widthOf(row[i]), ' ');
      marks.append(widths[i] - widthOf(row[i]), ' ');
    }
    table += llvm::StringRef(line).rtrim().str() + "\n";
    if (llvm::StringRef used = llvm::StringRef(marks).rtrim(); !used.empty())
      table += paint(used, Colour::Red, style) + "\n";
  }
  return table;
}

} // namespace summbv::report
