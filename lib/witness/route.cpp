#include "witness/route.h"

#include "witness/subject.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>

#include <summbv/files.h>

namespace summbv::witness {
namespace {

/// A C constant for a number. Nothing for what C cannot write, such as an address.
std::optional<std::string> constantFor(const Datum& value) {
  const std::size_t size = value.bytes.size();
  if (!value.parts.empty() || !value.target.empty() || size == 0 || size > sizeof(std::uint64_t))
    return std::nullopt;
  llvm::APInt bits(8 * size, 0);
  llvm::LoadIntFromMemory(bits, value.bytes.data(), size);
  if (value.kind == Datum::Kind::Character)
    return llvm::toString(bits, 10, !value.type.starts_with("unsigned"));
  if (value.kind == Datum::Kind::Integer) {
    const bool isNegative = value.text.starts_with('-');
    return llvm::toString(bits, 10, isNegative) + (!isNegative && bits.isNegative() && size >= 4 ? "U" : "");
  }
  if (value.kind != Datum::Kind::Float || size < sizeof(float)) return std::nullopt;
  const bool isSingle = size == sizeof(float);
  const llvm::APFloat number(isSingle ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble(), bits);
  if (number.isNaN()) return "NAN";
  if (number.isInfinity()) return number.isNegative() ? "-1.0 / 0.0" : "1.0 / 0.0";
  llvm::SmallString<32> digits;
  number.toString(digits, 0, 0);
  return digits.str().str() + (isSingle ? "f" : "");
}

std::string specificationOf(const CheckReport& report, FindingKind kind) {
  const std::string property(subproperty(kind, report.property));
  const std::string& error = report.property.errorFunction;
  std::string formula;
  if (kind == FindingKind::ReachError)
    formula = "G ! call(" + (error.empty() ? "reach_error" : error) + "())";
  if (kind == FindingKind::SignedOverflow) formula = "G ! overflow";
  if (property.starts_with("valid-")) formula = "G " + property;
  return formula.empty() ? property : "CHECK( init(" + report.entry + "()), LTL(" + formula + ") )";
}

/// One of the job's files.
class Surveyor {
public:
  explicit Surveyor(const std::filesystem::path& file)
      : file_(file), text_(readBytes(file, largestSource)), lines_(text_) {}

  std::optional<unsigned> offsetOf(const SourceLocation& where) const {
    const auto [known, isNew] = offsets_.try_emplace(where);
    if (!isNew) return known->second;
    if (const unsigned line = physicalLine(text_, file_.string(), where))
      known->second = lines_.startOf(line) + std::max(where.column, 1U) - 1;
    return known->second;
  }

  Route routeTo(unsigned offset, const Check& job, const CheckReport& report, const Violation& finding) {
    outline_ = frontend::outlineOf(sourceOf(file_, text_), checking::settingsOf(job, false));
    Route route{file_.string(), sha256Of(text_), specificationOf(report, finding.kind), report.dataModel};
    route.target = stopAt(statementAt(offset));
    for (const NondetValue& drawn : finding.trace.values) {
      const std::optional<unsigned> place = offsetOf(drawn.where);
      if (finding.kind == FindingKind::Leak && place && isPastAllocation(drawn, *place, route, finding))
        break;
      const Site* call = place ? callAt(*place, drawn.source) : nullptr;
      const std::optional<std::string> constant = constantFor(drawn.value);
      // KLEE's drivers can ask whether a value is symbolic, so theirs are left to be solved for.
      if (!call || !constant || drawn.source.starts_with("klee_")) continue;
      Route::Stop& stop = route.inputs.emplace_back(stopAt(*call));
      stop.assumption = *constant == "NAN" ? "\\result != \\result" : "\\result == " + *constant;
    }
    return route;
  }

private:
  /// A leak has no statement of its own, so its witness ends where the block is allocated.
  static bool isPastAllocation(const NondetValue& drawn, unsigned offset, const Route& route,
                               const Violation& finding) {
    const auto first = std::ranges::find(finding.trace.allocations, finding.where, &Allocation::where);
    return route.target.span.contains(offset) || first == finding.trace.allocations.end() ||
           first->step < drawn.step;
  }

  Route::Stop stopAt(const Site& site) const {
    return {site.span,
            lines_.lineOf(site.span.begin),
            lines_.lineOf(site.span.end - 1),
            {file_.string(), lines_.lineOf(site.anchor), lines_.columnOf(site.anchor)},
            site.callee};
  }

  const Site& statementAt(unsigned offset) const {
    const Site* innermost = nullptr;
    for (const Site& site : outline_.sites)
      if ((site.kind == Site::Kind::Start || site.kind == Site::Kind::Exit) && site.span.contains(offset))
        innermost = &site;
    if (!innermost) throw Error("the finding is in no statement", {file_.string(), lines_.lineOf(offset)});
    return *innermost;
  }

  /// A call in the argument of a macro has the macro's place, and is known only if its line has no other.
  const Site* callAt(unsigned offset, const std::string& callee) {
    const auto [known, isNew] = calls_.try_emplace({offset, callee});
    if (!isNew) return known->second;
    std::vector<const Site*> onLine;
    for (const Site& site : outline_.sites) {
      if (site.kind != Site::Kind::Return || site.callee != callee) continue;
      if (site.span.begin == offset) return known->second = &site;
      if (site.isInMacro && site.span.begin > offset &&
          lines_.lineOf(site.span.begin) == lines_.lineOf(offset))
        onLine.push_back(&site);
    }
    return known->second = onLine.size() == 1 ? onLine.front() : nullptr;
  }

  std::filesystem::path file_;
  std::string text_;
  Lines lines_;
  frontend::Outline outline_;
  mutable std::map<SourceLocation, std::optional<unsigned>> offsets_;
  std::map<std::pair<unsigned, std::string>, const Site*> calls_;
};

} // namespace

Route routeOf(const Check& job, const CheckReport& report, const Violation& finding) {
  std::vector<SourceLocation> places{finding.where};
  for (const StackFrame& frame : finding.stack) places.push_back(frame.where);
  std::vector<Surveyor> files(job.files.begin(), job.files.end());
  for (const SourceLocation& where : places)
    for (Surveyor& file : files)
      if (const std::optional<unsigned> offset = file.offsetOf(where))
        return file.routeTo(*offset, job, report, finding);
  throw Error("the finding is in none of the C files that were given");
}

} // namespace summbv::witness
