#include <summbv/property.h>

#include <summbv/files.h>

#include <llvm/ADT/StringExtras.h>

namespace summbv {
namespace {

using enum FindingKind;

constexpr std::pair<FindingKind, std::string_view> subproperties[] = {
    {OutOfBounds, "valid-deref"},    {NullDereference, "valid-deref"}, {UseAfterFree, "valid-deref"},
    {ReadOnlyWrite, "valid-deref"},  {InvalidFree, "valid-free"},      {Leak, "valid-memtrack"},
    {SignedOverflow, "no-overflow"}, {ReachError, "unreach-call"}};
constexpr std::string_view cleanup = "valid-memcleanup";

/// False if SV-COMP has no property of this name that is supported.
bool addSubproperty(Property& property, std::string_view wanted) {
  if (wanted == "valid-memsafety")
    return addSubproperty(property, "valid-deref") && addSubproperty(property, "valid-free") &&
           addSubproperty(property, "valid-memtrack");
  if (wanted == cleanup) {
    property.needsCleanup = true;
    return addSubproperty(property, "valid-memtrack");
  }
  bool isKnown = false;
  for (const auto& [kind, name] : subproperties) {
    if (name != wanted) continue;
    property.kinds.insert(kind);
    isKnown = true;
  }
  return isKnown;
}

/// Takes `before` and `after` off the ends of the text, if it has both.
bool unwrap(llvm::StringRef& text, llvm::StringRef before, llvm::StringRef after) {
  llvm::StringRef inner = text;
  if (!inner.consume_front(before) || !inner.consume_back(after)) return false;
  text = inner;
  return true;
}

void setFunction(std::string& function, llvm::StringRef name, const SourceLocation& where) {
  if (!function.empty() && function != name)
    throw Error("one property names '" + function + "' where another names '" + name.str() +
                    "'; check each alone",
                where);
  function = name;
}

bool addFormula(Property& property, llvm::StringRef formula, const SourceLocation& where) {
  if (formula == "G!overflow") return addSubproperty(property, "no-overflow");
  if (unwrap(formula, "G!call(", "())")) {
    setFunction(property.errorFunction, formula, where);
    return addSubproperty(property, "unreach-call");
  }
  return formula.consume_front("G") && formula.starts_with("valid-") && addSubproperty(property, formula);
}

/// A line is `CHECK( init(main()), LTL(FORMULA) )`.
void addLine(Property& property, llvm::StringRef line, const SourceLocation& where) {
  std::string packed = line.str();
  std::erase_if(packed, llvm::isSpace);
  auto [start, formula] = llvm::StringRef(packed).split(',');
  const auto unsupported = [&](const std::string& name) {
    return UnsupportedProperty("the property '" + name +
                                   "' is not supported; summbv checks unreach-call, valid-memsafety, " +
                                   "valid-memcleanup and no-overflow",
                               where);
  };
  if (start.starts_with("COVER(")) throw unsupported("coverage");
  if (!unwrap(start, "CHECK(init(", "())") || !unwrap(formula, "LTL(", "))"))
    throw Error("expected a property such as 'CHECK( init(main()), LTL(G valid-free) )'", where);
  setFunction(property.entry, start, where);
  if (addFormula(property, formula, where)) return;
  // All of SV-COMP's that start so are supported, so this one is a slip, and must not be skipped.
  if (formula.starts_with("Gvalid-")) throw Error(unsupported(formula.drop_front().str()).what(), where);
  throw unsupported(formula == "Fend" ? "termination" : formula.ltrim("G!").str());
}

void addText(Property& property, std::string_view text, const SourceLocation& where) {
  if (llvm::StringRef(text).trim().empty()) throw Error("there is no property here", where);
  unsigned number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (!line.trim().empty()) addLine(property, line, {where.file, where.line != 0 ? where.line : number});
  }
}

} // namespace

std::string_view subproperty(FindingKind kind, const Property& property) {
  if (kind == Leak && property.needsCleanup) return cleanup;
  const auto* found = llvm::find_if(subproperties, [&](const auto& entry) { return entry.first == kind; });
  return found == std::end(subproperties) ? name(kind) : found->second;
}

Property propertyNamed(const std::vector<std::string>& names) {
  std::vector<std::string_view> kinds;
  for (int kind = 0; kind <= static_cast<int>(ReachError); ++kind) kinds.push_back(name(FindingKind{kind}));
  Property property;
  for (const std::string& wanted : names) {
    if (const auto found = std::ranges::find(kinds, wanted); found != kinds.end())
      property.kinds.insert(static_cast<FindingKind>(found - kinds.begin()));
    else if (!addSubproperty(property, wanted))
      throw Error("the property '" + wanted + "' is not supported; give a .prp file, or some of " +
                  llvm::join(kinds, ", "));
  }
  return property;
}

Property parseProperty(std::string_view text, const SourceLocation& where) {
  Property property;
  addText(property, text, where);
  return property;
}

Property readProperties(std::span<const std::filesystem::path> files) {
  Property property;
  for (const std::filesystem::path& file : files)
    addText(property, readText(file, largestConfig), {file.string()});
  return property;
}

Property readProperty(const std::filesystem::path& file) { return readProperties({&file, 1}); }

} // namespace summbv
