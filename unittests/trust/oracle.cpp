#include "oracle.h"

#include <regex>
#include <sstream>

namespace trust {
namespace {

std::vector<std::string> definedFunctions(const std::string& source) {
  static const std::regex definition(R"((?:^|\n)\w[\w *]* \**(\w+)\()");
  return {std::sregex_token_iterator(source.begin(), source.end(), definition, 1), {}};
}

/// The source with `tag` in the names of its functions, and a `Subject` called `tag` that calls the main one.
void writeSubject(std::ostream& out, const Pair& pair, const std::string& source, const std::string& tag) {
  const std::vector<std::string> names = definedFunctions(source);
  for (const std::string& name : names) out << "#define " << name << ' ' << tag << '_' << name << '\n';
  out << source << "\nstatic long " << tag << "(const long* arguments) { return (long)" << pair.name << '(';
  for (std::size_t i = 0; i < pair.domains.size(); ++i)
    out << (i ? ", " : "") << (pair.domains[i].size ? "(void*)" : "") << "arguments[" << i << ']';
  out << "); }\n";
  for (const std::string& name : names) out << "#undef " << name << '\n';
}

void writeDomain(std::ostream& out, const Domain& domain) {
  out << '{' << domain.size << ", " << domain.terminated << ", " << domain.values.size() << ", {";
  for (long value : domain.values) out << value << ", ";
  out << "}}, ";
}

std::string programOf(const std::vector<Pair>& pairs) {
  std::ostringstream code;
  std::ostringstream table;
  code << "#include <stdlib.h>\n#include \"oracle.h\"\n";
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    writeSubject(code, pairs[i], pairs[i].function, "function" + std::to_string(i));
    writeSubject(code, pairs[i], pairs[i].summary, "summary" + std::to_string(i));
    table << "{function" << i << ", summary" << i << ", " << pairs[i].domains.size() << ", {";
    for (const Domain& domain : pairs[i].domains) writeDomain(table, domain);
    table << "}},\n";
  }
  code << "const Pair pairs[] = {\n" << table.str() << "};\nconst int pairCount = " << pairs.size() << ";\n";
  return code.str();
}

std::vector<std::string> parametersOf(const std::string& name, const std::string& source) {
  const std::size_t first = source.find(' ' + name + '(') + name.size() + 2;
  std::istringstream list(source.substr(first, source.find(')', first) - first));
  std::vector<std::string> parameters;
  for (std::string parameter; std::getline(list, parameter, ',');) parameters.push_back(parameter);
  return parameters;
}

} // namespace

summbv::Verdict Relation::verdict() const {
  if (faults || (missing && extra)) return summbv::Verdict::Neither;
  if (diverges) return summbv::Verdict::Unknown;
  if (missing) return summbv::Verdict::Under;
  return extra ? summbv::Verdict::Over : summbv::Verdict::Exact;
}

std::vector<Relation> relateNatively(const Workspace& workspace, const std::vector<Pair>& pairs) {
  workspace.write("pairs.c", programOf(pairs));
  workspace.clang("-c -O0 -fwrapv -fno-builtin -fsanitize-coverage=trace-pc,no-prune pairs.c");
  workspace.clang("-O1 '" SUMMBV_TRUST_C "/oracle.c' pairs.o -o oracle");
  std::istringstream output(workspace.run("./oracle"));
  std::vector<Relation> relations(pairs.size());
  for (Relation& relation : relations)
    output >> relation.defined >> relation.missing >> relation.extra >> relation.faults >> relation.diverges;
  if (!output) throw std::runtime_error("the oracle left out a pair");
  return relations;
}

summbv::Validation validationOf(const Workspace& workspace, const Pair& pair) {
  return {.function = {workspace.write("function.c", pair.function), pair.name},
          .summary = {workspace.write("summary.c", pair.summary), pair.name},
          .compile = {.includeDirectories = {SUMMBV_TRUST_C}, .dataModel = summbv::DataModel::LP64},
          .limits = {.timeout = std::chrono::minutes(1), .jobs = 1}};
}

Pair libcPair(const std::string& name, std::string summary) {
  Pair pair{name, readFile(SUMMBV_SUMMARIES "/" + name + "/concrete.c"), std::move(summary)};
  const std::vector<std::string> parameters = parametersOf(name, pair.function);
  // A lone argument can take more values.
  const bool alone = parameters.size() == 1;
  const std::vector<long> few = {0, 'a', 'A', 'Z', 0x80};
  const std::vector<long> many = {0, '\t', '\r', ' ', '+', '-', '0', '1', '9', 'A', 'Z', 'a', 'z', 0x80, -1};
  for (const std::string& parameter : parameters) {
    if (parameter.find('*') != std::string::npos)
      pair.domains.push_back({libcBufferSize, true, alone ? many : few});
    else if (parameter.find("size_t") != std::string::npos)
      pair.domains.push_back({.values = {0, 1, 2, libcBufferSize, libcLargestCount}});
    else
      pair.domains.push_back({.values = alone ? many : std::vector<long>{0, 'a', 0x80, 'a' + 256}});
  }
  return pair;
}

} // namespace trust
