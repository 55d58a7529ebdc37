#include "witness/instrument.h"

namespace summbv::witness {
namespace {

using Form = Site::Form;

/// Text for one offset. No line is added, so that lines keep their numbers.
struct Insertion {
  /// At one offset, wrappers close from the inside, then whole statements come, then wrappers open.
  enum class Role : std::uint8_t { Closing, Whole, Opening };

  unsigned offset = 0;
  Role role = Role::Whole;
  std::pair<std::int64_t, std::int64_t> order;
  std::string text;
  /// Within `text`.
  std::vector<std::pair<CheckId, Span>> checks;
};

std::string declarations() {
  const std::string constant(constantCalls);
  return "void " + std::string(visitCall) + "(int, int); int " + std::string(nextCall) + "(void); void " +
         std::string(holdsCall) + "(int); unsigned long long " + constant + "integer(int); float " +
         constant + "float(int); double " + constant + "double(int); ";
}

/// Appends an expression of type void.
void addProbe(Insertion& into, const Plan& plan, SiteId id, std::span<const CheckId> checks) {
  const Site& site = plan.outline.sites[id];
  std::string& text = into.text;
  const std::string visit = std::string(visitCall) + "(" + std::to_string(id) + ", " +
                            (site.outcome.empty() ? "1" : site.outcome) + ")";
  if (checks.empty() && site.onlyIf.empty()) {
    text += visit;
    return;
  }
  text += "({ " + (site.onlyIf.empty() ? "" : "if (" + site.onlyIf + ") ") + visit +
          "; for (int __summbv_check; (__summbv_check = " + std::string(nextCall) +
          "()) >= 0;) switch (__summbv_check) { ";
  for (const CheckId check : checks) {
    text += "case " + std::to_string(check) + ": " + std::string(holdsCall) + "(";
    const unsigned begin = text.size();
    text += "!!(" + plan.assumptions.shape(plan.checks()[check].shape).text + ")";
    into.checks.push_back({check, {begin, static_cast<unsigned>(text.size())}});
    text += "); break; ";
  }
  text += "} })";
}

/// What goes before and after a host. `@` is the probe.
std::pair<std::string, std::string> wrapperFor(const Site& site) {
  const std::string result(frontend::resultName);
  const std::string cast = site.convertsTo.empty() ? "" : "(" + site.convertsTo + ")";
  // Without debug information it is no variable of the program, and keeps no block from being lost.
  const std::string holder = "__attribute__((nodebug)) __auto_type " + result;
  switch (site.form) {
  case Form::AtFileScope:
  case Form::Statement: return {"", "@;"};
  case Form::Declarator: return {"", ", *__summbv_declarator# = (@, (void*)0)"};
  case Form::BeforeStatement: return {" if (@, 0); else ", ""};
  case Form::BeforeDeclaration: return {"@;", ""};
  case Form::BeforeExpression: return {"(@, (", "))"};
  case Form::AfterEffect: return {"((", "), @)"};
  case Form::AfterValue: return {"({ " + holder + " = ((void)0, " + cast + "(", ")); @; " + result + "; })"};
  case Form::AfterTruth: return {"({ int " + result + " = !!(", "); @; " + result + "; })"};
  }
  return {};
}

std::vector<Insertion> insertionsFor(const Plan& plan, std::string_view text) {
  using Role = Insertion::Role;
  std::vector<Insertion> insertions;
  const unsigned end = text.size();
  std::set<std::string_view> functions;
  for (const auto& [id, checks] : plan.observations()) {
    const Site& site = plan.outline.sites[id];
    const auto add = [&, id = id, &checks = checks](Insertion insertion, llvm::StringRef part) {
      const auto [before, after] = part.split('@');
      insertion.text = before;
      if (const std::size_t at = before.find('#'); at != llvm::StringRef::npos)
        insertion.text.replace(at, 1, std::to_string(id));
      if (part.contains('@')) addProbe(insertion, plan, id, checks);
      insertion.text += after;
      insertions.push_back(std::move(insertion));
    };
    const auto [opening, closing] = wrapperFor(site);
    // Of two wrappers of one host, the one whose probe comes first is outside before it, and inside after it.
    const std::int64_t depth = site.form >= Form::AfterEffect ? std::int64_t{noSite} * 2 - id : id;
    if (opening.empty()) {
      add({site.form == Form::AtFileScope ? end : site.host.end, Role::Whole, {0, id}}, closing);
    } else {
      add({site.host.begin, Role::Opening, {-std::int64_t{site.host.end}, depth}}, opening);
      add({site.host.end, Role::Closing, {-std::int64_t{site.host.begin}, -depth}}, closing);
    }
    functions.insert(site.function);
  }
  // Declarations at file scope take effect before `main`. The empty line ends a continuation.
  insertions.push_back(
      {end,
       Role::Whole,
       {-1, 0},
       "\n\n" + declarations() + "__attribute__((constructor(101))) static void __summbv_globals(void) {"});
  insertions.push_back({end, Role::Whole, {1, 0}, "}\n"});
  functions.erase("");
  unsigned first = end;
  for (const std::string_view function : functions)
    first = std::min(first, plan.outline.functions.find(function)->second.span.begin);
  if (first != end) insertions.push_back({first, Role::Whole, {}, declarations()});
  std::ranges::sort(insertions, {},
                    [](const Insertion& some) { return std::tie(some.offset, some.role, some.order); });
  return insertions;
}

} // namespace

Instrumented::Instrumented(const frontend::Source& source, const frontend::Settings& settings, Plan& plan) {
  while (!unit_) {
    frontend::Source changed{source.name, "", source.isPreprocessed};
    std::vector<Span> expressions;
    std::vector<CheckId> checks;
    shifts_.clear();
    unsigned copied = 0;
    for (const Insertion& insertion : insertionsFor(plan, source.text)) {
      changed.text.append(source.text, copied, insertion.offset - copied);
      copied = insertion.offset;
      const unsigned begin = changed.text.size();
      changed.text += insertion.text;
      shifts_.push_back({{begin, static_cast<unsigned>(changed.text.size())}, copied});
      for (const auto& [check, span] : insertion.checks) {
        checks.push_back(check);
        expressions.push_back({begin + span.begin, begin + span.end});
      }
    }
    lines_ = Lines(changed.text);

    auto compiled = frontend::compileObserved(std::move(changed), settings, expressions, constantCalls);
    if (const auto* unit = std::get_if<frontend::UnitRef>(&compiled)) {
      unit_ = *unit;
      continue;
    }
    // In reverse, so that the first objection to a check is the one that stays.
    for (const frontend::Objection& objection : llvm::reverse(std::get<1>(compiled))) {
      const CheckId check = checks[objection.expression];
      if (objection.kind == frontend::Objection::Kind::SideEffect)
        throw Refusal{plan.checks()[check].edge, objection.message};
      plan.object(check, objection);
    }
  }
  plan.settle();
}

unsigned Instrumented::offsetOf(const SourceLocation& where) const {
  const unsigned offset = lines_.startOf(where.line) + std::max(where.column, 1U) - 1;
  const auto next =
      std::ranges::upper_bound(shifts_, offset, {}, [](const Shift& shift) { return shift.added.begin; });
  if (next == shifts_.begin()) return offset;
  const Shift& last = *std::prev(next);
  return last.original + (std::max(offset, last.added.end) - last.added.end);
}

} // namespace summbv::witness
