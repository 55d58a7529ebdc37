// The page. All of it can be read with no script, which adds filters, tabs and steps along a path.
#include "report/html_parts.h"
#include "report/standings.h"
#include "report/terminal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>

namespace summbv {
namespace {

using namespace report;

#include "page_assets.inc"

/// So many jobs that need a look start out open.
constexpr std::size_t mostJobsOpen = 3;

/// The browser runs our script and our style, and nothing else: a second guard behind the escaping.
std::string securityPolicy() {
  const auto hashOf = [](llvm::StringRef text) {
    return "'sha256-" + llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text))) + "'";
  };
  return "default-src 'none'; base-uri 'none'; style-src " + hashOf(pageStyle) + "; script-src " +
         hashOf(pageScript);
}

class PageWriter {
public:
  explicit PageWriter(std::span<const Record> records) : records_(records) {}

  std::string write() {
    html_.literal("<!DOCTYPE html>\n");
    html_.element("html", {{"lang", "en"}}, [&] {
      html_.element("head", {}, [&] { writeHead(); });
      html_.element("body", {}, [&] {
        html_.element("header", {}, [&] { writeOverview(); });
        html_.element("main", {}, [&] { writeJobs(); });
        html_.leaf("footer", {}, "summbv " SUMMBV_VERSION);
        html_.element("script", {}, [&] { html_.literal(pageScript); });
      });
    });
    return html_.finish() + "\n";
  }

private:
  void writeHead() {
    html_.start("meta", {{"charset", "utf-8"}});
    html_.start("meta", {{"http-equiv", "Content-Security-Policy"}, {"content", securityPolicy()}});
    html_.start("meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}});
    html_.leaf("title", {}, "summbv: " + tallyText(records_));
    html_.element("style", {}, [&] { html_.literal(pageStyle); });
  }

  void writeOverview() {
    html_.element("h1", {}, [&] {
      html_.leaf("span", {}, "summbv ");
      html_.text(tallyText(records_));
    });
    if (records_.size() < 2) return;
    writeBar();
    html_.element("nav", {{"class", "scripted"}, {"aria-label", "Filters"}}, [&] {
      writeFilter("all", records_.size());
      for (const auto& [standing, count] : tallyOf(records_)) writeFilter(std::string(name(standing)), count);
      html_.start("input", {{"type", "search"},
                            {"placeholder", "Name, command or verdict"},
                            {"aria-label", "Search the jobs"}});
    });
  }

  void writeBar() {
    const Markup::Attributes shape{{"viewBox", "0 0 " + std::to_string(records_.size()) + " 1"},
                                   {"preserveAspectRatio", "none"},
                                   {"aria-hidden", "true"}};
    html_.element("svg", shape, [&] {
      std::size_t start = 0;
      for (const auto& [standing, count] : tallyOf(records_))
        html_.leaf("rect", {{"class", std::string(name(standing))},
                            {"x", std::to_string(std::exchange(start, start + count))},
                            {"width", std::to_string(count)},
                            {"height", "1"}});
    });
  }

  void writeFilter(const std::string& standing, std::size_t count) {
    html_.element(
        "button",
        {{"class", standing}, {"value", standing}, {"aria-pressed", standing == "all" ? "true" : "false"}},
        [&] {
          html_.leaf("b", {}, std::to_string(count));
          html_.text(" " + standing);
        });
  }

  void writeJobs() {
    std::multimap<Standing, const Record*> worstFirst;
    for (const Record& record : records_) worstFirst.emplace(record.standing, &record);
    const auto needsLook = [](const Record& record) { return record.standing <= Standing::Unknown; };
    const bool areFew = static_cast<std::size_t>(std::ranges::count_if(records_, needsLook)) <= mostJobsOpen;
    for (const Record* record : llvm::make_second_range(worstFirst)) {
      const bool isOpen = records_.size() == 1 || (areFew && needsLook(*record));
      html_.literal("\n");
      html_.element("details",
                    {{"class", "job " + std::string(name(record->standing))},
                     {"id", "job-" + std::to_string(record - records_.data() + 1)},
                     {"open", isOpen ? "open" : ""}},
                    [&] {
                      html_.element("summary", {}, [&] { writeRow(*record); });
                      html_.element("div", {{"class", "body"}}, [&] { writeBody(*record); });
                    });
    }
    html_.leaf("p", {{"id", "none"}, {"hidden", "hidden"}}, "No job matches.");
  }

  void writeRow(const Record& record) {
    html_.leaf("span", {{"class", "badge"}}, name(record.standing));
    html_.leaf("span", {{"class", "name"}}, record.name);
    html_.leaf("span", {{"class", "command"}}, record.command);
    html_.element("span", {{"class", "verdict"}}, [&] {
      html_.text(record.verdict);
      if (!record.expected.empty()) html_.leaf("small", {}, " expected " + record.expected);
      if (record.verdict.empty() || record.standing == Standing::Unknown)
        html_.leaf("small", {}, (record.expected.empty() ? " " : "; ") + record.message);
    });
    html_.leaf("span", {{"class", "time"}}, record.verdict.empty() ? "" : secondsText(record.seconds) + " s");
  }

  void writeBody(const Record& record) {
    html_.element("p", {{"class", "meaning"}}, [&] {
      if (!record.verdict.empty()) html_.leaf("b", {}, record.verdict + ": ");
      html_.text(record.message);
    });
    html_.element("dl", {}, [&] {
      for (const Record::Fact& fact : record.facts) writeFact(fact);
      if (!record.invocation.empty()) writeFact({"command", {record.invocation}}, "invocation");
    });
    if (record.examples.size() > 1)
      html_.element("div", {{"class", "tabs scripted"}}, [&] {
        for (const auto& [index, example] : llvm::enumerate(record.examples))
          html_.leaf("button", {}, std::to_string(index + 1) + ". " + example.rule);
      });
    for (const Record::Example& example : record.examples)
      html_.element("section", {{"class", example.isError ? "example fault" : "example note"}},
                    [&] { writeExample(record, example); });
    writeSources(html_, record);
  }

  void writeFact(const Record::Fact& fact, const char* kind = "") {
    html_.leaf("dt", {}, fact.label);
    html_.leaf("dd", {{"class", kind}}, llvm::join(fact.lines, "\n"));
  }

  void writeExample(const Record& record, const Record::Example& example) {
    html_.element("h2", {}, [&] {
      html_.text(example.message);
      html_.leaf("small", {}, place(example.where));
    });
    if (!example.input.empty()) html_.leaf("pre", {{"class", "call"}}, llvm::join(example.input, "\n"));
    if (example.stack.size() > 1) html_.leaf("pre", {{"class", "stack"}}, stackText(example.stack));
    if (!example.replay.empty()) html_.leaf("p", {}, example.replay);
    writeMemory(html_, example.memory);
    html_.element("div", {{"class", "paths"}}, [&] {
      for (const auto& [side, path] : llvm::enumerate(example.paths))
        if (const std::string steps = stepsOf(record, path); !steps.empty()) writeStepper(path, side, steps);
    });
  }

  void writeStepper(const Record::Path& path, std::size_t side, const std::string& steps) {
    html_.element("div", {{"class", "path"}, {"data-side", side == 0 ? "0" : "1"}, {"data-steps", steps}},
                  [&] {
                    html_.leaf("b", {}, path.title);
                    html_.element("span", {{"class", "stepper scripted"}}, [&] {
                      html_.leaf("button", {{"value", "-1"}, {"aria-label", "Previous line"}}, "\u2039");
                      html_.start("input", {{"type", "range"}, {"aria-label", "Step of the " + path.title}});
                      html_.leaf("button", {{"value", "1"}, {"aria-label", "Next line"}}, "\u203a");
                      html_.leaf("output", {});
                    });
                    if (!path.note.empty()) html_.leaf("small", {}, path.note);
                  });
  }

  std::span<const Record> records_;
  Markup html_;
};

} // namespace

std::string toHtml(std::span<const Record> records) { return PageWriter(records).write(); }

} // namespace summbv
