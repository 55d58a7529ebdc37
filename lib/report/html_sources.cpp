#include "report/html_parts.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace summbv::report {
namespace {

class ListingWriter {
public:
  ListingWriter(Markup& html, const Record& record, std::size_t index)
      : html_(html), record_(record), listing_(record.listings[index]), index_(index) {
    for (const unsigned line : listing_.reached) classes_[line].insert("reached");
    for (const unsigned line : listing_.unreached) classes_[line].insert("unreached");
    if (record.examples.empty()) return;
    for (const auto& [side, path] : llvm::enumerate(record.examples.front().paths))
      for (const SourceLocation& where : path.lines)
        if (where.file == listing_.file) classes_[where.line].insert(side == 0 ? "on0" : "on1");
  }

  void write() {
    html_.element("figcaption", {}, [&] { writeCaption(); });
    html_.element("div", {{"class", "lines"}, {"tabindex", "0"}}, [&] {
      unsigned last = 0;
      for (const Record::Line& line : listing_.lines) {
        if (line.number != last + 1) html_.leaf("div", {{"class", "gap"}}, "...");
        writeLine(line);
        writeRemarks(last = line.number);
      }
    });
  }

private:
  void writeCaption() {
    if (!listing_.role.empty()) html_.leaf("b", {}, listing_.role);
    html_.leaf("code", {}, listing_.file);
    const std::size_t reached = listing_.reached.size();
    if (const std::size_t all = reached + listing_.unreached.size(); all > 0)
      html_.leaf("small", {{"class", "coverage"}},
                 llvm::formatv("{0} of {1} lines reached", reached, all).str());
  }

  void writeLine(const Record::Line& line) {
    std::string classes = "line";
    for (const std::string_view name : classes_[line.number]) classes.append(" ").append(name);
    const std::string number = std::to_string(line.number);
    html_.element("div", {{"class", classes}, {"data-at", std::to_string(index_) + ":" + number}}, [&] {
      html_.leaf("i", {}, number);
      html_.leaf("code", {}, line.text);
    });
  }

  void writeRemarks(unsigned line) {
    const auto isHere = [&](const SourceLocation& where) {
      return where.line == line && where.file == listing_.file;
    };
    for (const auto& [index, example] : llvm::enumerate(record_.examples))
      if (isHere(example.where))
        writeRemark(example.isError ? "fault" : "note", example.rule, example.message, std::to_string(index));
    for (const Record::Invariant& invariant : record_.invariants)
      if (isHere(invariant.where)) writeRemark("invariant", invariant.label, invariant.text);
    if (isHere(record_.where)) writeRemark("reason", record_.verdict, record_.message);
  }

  void writeRemark(const std::string& kind, const std::string& label, const std::string& text,
                   const std::string& example = "") {
    html_.element("p", {{"class", "remark " + kind}, {"data-example", example}}, [&] {
      html_.leaf("b", {}, label);
      html_.leaf("span", {}, text);
    });
  }

  Markup& html_;
  const Record& record_;
  const Record::Listing& listing_;
  std::size_t index_;
  std::map<unsigned, std::set<std::string_view>> classes_;
};

} // namespace

void writeSources(Markup& html, const Record& record) {
  if (record.listings.empty()) return;
  html.element("div", {{"class", "sources"}}, [&] {
    for (std::size_t index = 0; index < record.listings.size(); ++index)
      html.element("figure", {}, [&] { ListingWriter(html, record, index).write(); });
  });
}

std::string stepsOf(const Record& record, const Record::Path& path) {
  std::string steps;
  for (const SourceLocation& where : path.lines)
    if (const auto found = std::ranges::find(record.listings, where.file, &Record::Listing::file);
        found != record.listings.end())
      steps +=
          llvm::formatv("{0}{1}:{2}", steps.empty() ? "" : " ", found - record.listings.begin(), where.line);
  return steps;
}

} // namespace summbv::report
