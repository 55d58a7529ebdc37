#include "report/harness.h"

#include "report/data.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MathExtras.h>

#include <set>

namespace summbv::report {
namespace {

using Kind = Datum::Kind;

/// A buffer keeps its address modulo this, and has at least this many poisoned bytes on each side.
constexpr std::uint64_t pageSize = 4096;

constexpr std::string_view support = R"c(
typedef unsigned char summbv_byte;
typedef __SIZE_TYPE__ summbv_size;

int summbv_print(int, int, const char *, ...) __asm__("__dprintf_chk");
int *summbv_errno(void) __asm__("__errno_location");
void *summbv_allocate(summbv_size) __asm__("malloc");
void summbv_quit(int) __asm__("_Exit");
int summbv_on_exit(void (*)(int, void *), void *) __asm__("on_exit");
void *summbv_on_signal(int, void (*)(int)) __asm__("__sysv_signal");
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *, summbv_size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *, summbv_size);
__attribute__((weak)) int __asan_address_is_poisoned(const volatile void *);

__attribute__((visibility("default"))) const char *__asan_default_options(void) {
  return "detect_leaks=0:allocator_may_return_null=1";
}

static void summbv_expect(int holds, const char *what) {
  if (holds) return;
  summbv_print(2, 0, "\n" SUMMBV_DIFFERS "%s\n", what);
  summbv_quit(1);
}

static void summbv_agree(void) {
  summbv_print(2, 0, "\n" SUMMBV_AGREES "\n");
  summbv_quit(0);
}

static void summbv_poison(summbv_byte *place, summbv_size size) {
  if (__asan_poison_memory_region) __asan_poison_memory_region(place, size);
}

static summbv_byte *summbv_fill(const void *place, const char *bytes, summbv_size size) {
  if (__asan_unpoison_memory_region) __asan_unpoison_memory_region(place, size);
  for (summbv_size i = 0; i < size; i++) ((char *)place)[i] = bytes[i];
  return (summbv_byte *)place;
}

static int summbv_has_bytes(const void *place, const char *bytes, summbv_size size) {
  for (summbv_size i = 0; i < size; i++)
    if (((const char *)place)[i] != bytes[i]) return 0;
  return 1;
}

static int summbv_equal(unsigned long long a, unsigned long long b, int size) {
  return (a ^ b) << (64 - 8 * size) == 0;
}

static int summbv_is_freed(const void *place) {
  return !__asan_address_is_poisoned || __asan_address_is_poisoned(place);
}
)c";

std::string literalOf(std::string_view text) {
  return stringLiteral({llvm::StringRef(text).bytes_begin(), text.size()});
}

std::string variable(const std::string& buffer) { return "summbv_at_" + buffer; }

bool isInteger(const Datum& datum) {
  return (datum.kind == Kind::Integer || datum.kind == Kind::Character) && datum.bytes.size() <= 8;
}

/// Such elements are checked together, by their bytes.
bool areNumbers(std::span<const Datum> elements) {
  return llvm::all_of(elements,
                      [](const Datum& element) { return isInteger(element) && element.target.empty(); });
}

/// A type with the datum's representation that needs no declaration, unless the datum has parts.
std::string plainType(const Datum& datum) {
  std::size_t size = datum.bytes.size();
  if (datum.kind == Kind::Pointer) return "void *";
  if (datum.kind == Kind::Float) return size == 4 ? "float" : size == 8 ? "double" : "long double";
  if (datum.kind == Kind::Array || datum.kind == Kind::Structure) return typePrefix(datum.type);
  if (size > 8) return "__int128";
  bool isSigned = datum.text.starts_with('-') || datum.type == "char" || datum.type == "signed char";
  return llvm::formatv("__{0}INT{1}_TYPE__", isSigned ? "" : "U", 8 * size);
}

/// Of the datum's width, so that it also suits a function with no prototype.
std::string integerLiteral(const Datum& datum) {
  bool wide = datum.bytes.size() > 4;
  if (datum.text.starts_with('-')) return std::to_string(signedValue(datum)) + (wide ? "LL" : "");
  return std::to_string(unsignedValue(datum)) + (wide ? "ULL" : "U");
}

/// Calls `visit` with each scalar in `datum` and the C that names it, given the C that names `datum`.
void forEachScalar(const Datum& datum, const std::string& lvalue,
                   const std::function<void(const Datum&, const std::string&)>& visit) {
  if (datum.kind != Kind::Array && datum.kind != Kind::Structure) return visit(datum, lvalue);
  for (std::size_t i = 0; i < datum.parts.size(); ++i) {
    const Datum& part = datum.parts[i];
    std::string step = datum.kind == Kind::Array ? "[" + std::to_string(i) + "]"
                       : part.name.empty()       ? ""
                                                 : "." + part.name;
    forEachScalar(part, lvalue + step, visit);
  }
}

std::string elementOf(const Buffer& buffer, std::size_t index) {
  return llvm::formatv("(({0} *){1})[{2}]", plainType(buffer.elements[index]), variable(buffer.name), index);
}

std::string globalOf(const Datum& global) {
  return global.name == "errno" ? "(*summbv_errno())" : global.name;
}

class MainWriter {
public:
  MainWriter(const Input& input, const Outcome* expected) : input_(input), expected_(expected) {}

  std::string write(const std::string& function) {
    writeHandlers();
    out_ += "int main(void) {\n";
    writeBuffers();
    std::vector<std::string> arguments;
    arguments.reserve(input_.arguments.size());
    for (const Datum& argument : input_.arguments) arguments.push_back(value(argument));
    line("summbv_on_exit(summbv_exited, 0);");
    line("summbv_on_signal(6 /* SIGABRT */, summbv_aborted);");
    line("*summbv_errno() = 0;");
    for (const Datum& global : input_.globals) line("{0} = {1};", globalOf(global), value(global));

    out_ += "\n";
    bool hasResult = expects(Outcome::Ending::Returned) && expected_->result;
    line("{0}({1})({2});", hasResult ? "__auto_type summbv_result = " : "", function,
         llvm::join(arguments, ", "));
    out_ += "\n";
    if (expects(Outcome::Ending::Returned))
      writeChecks();
    else
      expect("0", expected_ ? "the function returned" : "the function returned with no fault");
    return out_ + "}\n";
  }

private:
  template <typename... Values>
  void line(const char* format, const Values&... values) {
    out_ += "  " + llvm::formatv(format, values...).str() + "\n";
  }

  void expect(const std::string& condition, const std::string& what) {
    line("summbv_expect({0}, {1});", condition, literalOf(what));
  }

  bool expects(Outcome::Ending ending) const { return expected_ && expected_->ending == ending; }

  void writeHandlers() {
    out_ += "static void summbv_exited(int summbv_status, void *summbv_unused) {\n";
    if (!expects(Outcome::Ending::Exited))
      expect("0", "the function called exit");
    else if (expected_->result)
      expect("summbv_status == (int)" + integerLiteral(*expected_->result), "the exit status");
    line("summbv_agree();");
    out_ += "}\n\nstatic void summbv_aborted(int summbv_signal) {\n";
    // A failed assertion is one of the faults that an undefined input may have.
    if (expected_ && !expects(Outcome::Ending::Aborted)) expect("0", "the function aborted");
    line("summbv_agree();");
    out_ += "}\n\n";
  }

  bool isOnHeap(const Buffer& buffer) const {
    const Buffer* after = expected_ ? findNamed(expected_->memory, buffer.name) : nullptr;
    return buffer.kind == Buffer::Kind::Heap || (after && after->freed);
  }

  /// Buffers lie in one poisoned arena, in the order of their addresses.
  void writeBuffers() {
    std::vector<const Buffer*> ordered;
    ordered.reserve(input_.buffers.size());
    for (const Buffer& buffer : input_.buffers) ordered.push_back(&buffer);
    std::ranges::sort(ordered, {}, [](const Buffer* buffer) { return std::pair(buffer->address, buffer); });

    std::uint64_t end = 0;
    std::vector<std::string> fills;
    for (const Buffer* buffer : ordered) {
      std::vector<std::uint8_t> bytes = bytesOf(buffer->elements);
      std::uint64_t start = llvm::alignTo(end, pageSize) + pageSize + buffer->address.value_or(0) % pageSize;
      end = start + bytes.size();
      std::string place = isOnHeap(*buffer) ? "summbv_allocate(" + std::to_string(bytes.size()) + ")"
                                            : "summbv_arena + " + std::to_string(start);
      fills.push_back(llvm::formatv("summbv_byte *{0} = summbv_fill({1}, {2}, {3});", variable(buffer->name),
                                    place, stringLiteral(bytes), bytes.size()));
      located_.insert(buffer->name);
    }
    line("static summbv_byte summbv_arena[{0}] __attribute__((aligned({1})));",
         llvm::alignTo(end, pageSize) + pageSize, pageSize);
    line("summbv_poison(summbv_arena, sizeof summbv_arena);");
    for (const std::string& fill : fills) line("{0}", fill);
    for (const Buffer& buffer : input_.buffers)
      for (std::size_t i = 0; i < buffer.elements.size(); ++i)
        writePointers(buffer.elements[i], elementOf(buffer, i));
  }

  /// Functions and the file's own variables are not among the buffers, and go by their names.
  std::string address(const Datum& pointer) const {
    if (located_.contains(pointer.target))
      return "(void *)(" + variable(pointer.target) + plus(pointer.offset) + ")";
    if (!pointer.target.empty()) return "(void *)((char *)&" + pointer.target + plus(pointer.offset) + ")";
    return "(void *)" + integerLiteral(pointer);
  }

  void writePointers(const Datum& datum, const std::string& lvalue) {
    forEachScalar(datum, lvalue, [&](const Datum& scalar, const std::string& place) {
      if (!scalar.target.empty()) line("*(void **)&{0} = {1};", place, address(scalar));
    });
  }

  /// An expression for the datum. What no literal spells exactly is first built from its bytes.
  std::string value(const Datum& datum) {
    if (datum.kind == Kind::Pointer) return address(datum);
    if (isInteger(datum))
      return datum.target.empty() ? integerLiteral(datum) : "(summbv_size)" + address(datum);
    std::string name = "summbv_value" + std::to_string(++values_);
    line("{0} {1};", plainType(datum), name);
    line("summbv_fill(&{0}, {1}, {2});", name, stringLiteral(datum.bytes), datum.bytes.size());
    writePointers(datum, name);
    return name;
  }

  void writeChecks() {
    if (expected_->result) check(*expected_->result, "summbv_result", "the return value");
    for (const Datum& global : expected_->globals) check(global, globalOf(global), global.name);
    // A new block is located by the first pointer to it, which may lie in a block that comes later.
    std::set<std::string> checked;
    for (std::size_t before = 1; std::exchange(before, checked.size()) != checked.size();) {
      for (const Buffer& buffer : expected_->memory)
        if (located_.contains(buffer.name) && checked.insert(buffer.name).second) check(buffer);
    }
    line("summbv_agree();");
  }

  void check(const Buffer& buffer) {
    if (buffer.freed) {
      if (buffer.kind != Buffer::Kind::Static)
        expect("summbv_is_freed(" + variable(buffer.name) + ")", buffer.name + " was not freed");
      return;
    }
    if (areNumbers(buffer.elements))
      return expect(hasBytes(variable(buffer.name), bytesOf(buffer.elements)),
                    "the contents of " + buffer.name);
    for (std::size_t i = 0; i < buffer.elements.size(); ++i)
      check(buffer.elements[i], elementOf(buffer, i), buffer.name + "[" + std::to_string(i) + "]");
  }

  void check(const Datum& datum, const std::string& lvalue, const std::string& what) {
    if (datum.kind == Kind::Array && areNumbers(datum.parts))
      return expect(hasBytes("&" + lvalue, bytesOf(datum.parts)), "the contents of " + what);
    forEachScalar(datum, lvalue, [&](const Datum& scalar, const std::string& place) {
      if (scalar.kind != Kind::Unset && scalar.kind != Kind::PartOfPointer)
        expect(condition(scalar, place), what + place.substr(lvalue.size()));
    });
  }

  static std::string hasBytes(const std::string& place, std::span<const std::uint8_t> bytes) {
    return llvm::formatv("summbv_has_bytes({0}, {1}, {2})", place, stringLiteral(bytes), bytes.size());
  }

  std::string condition(const Datum& scalar, const std::string& lvalue) {
    if (!scalar.target.empty() && located_.insert(scalar.target).second) {
      line("summbv_byte *{0} = (summbv_byte *){1}{2};", variable(scalar.target), lvalue,
           plus(-scalar.offset));
      return lvalue + " != 0";
    }
    if (scalar.kind == Kind::Pointer || !scalar.target.empty())
      return "(void *)" + lvalue + " == " + address(scalar);
    if (isInteger(scalar))
      return llvm::formatv("summbv_equal({0}, {1}, {2})", lvalue, integerLiteral(scalar),
                           scalar.bytes.size());
    if (scalar.kind != Kind::Float) return hasBytes("&" + lvalue, scalar.bytes);
    if (llvm::StringRef(scalar.text).contains_insensitive("nan")) return lvalue + " != " + lvalue;
    constexpr std::size_t longDoubleBytes = 10; // The rest is padding.
    return hasBytes("&" + lvalue,
                    std::span(scalar.bytes).first(std::min(scalar.bytes.size(), longDoubleBytes)));
  }

  const Input& input_;
  const Outcome* expected_;
  /// The buffers that a variable of the program points to.
  std::set<std::string> located_;
  unsigned values_ = 0;
  std::string out_;
};

std::string declaredType(const Datum& datum) {
  if (datum.kind == Kind::Structure)
    throw Error("a reproducer needs the function's C source to pass or return " + datum.type);
  return plainType(datum);
}

} // namespace

std::string harnessSupport() {
  return "#define SUMMBV_AGREES " + literalOf(agreesMark) + "\n#define SUMMBV_DIFFERS " +
         literalOf(differsMark) + "\n" + std::string(support);
}

std::string harnessDeclarations(const Report& report, const Input& input, const Outcome* expected) {
  std::string returnType = "void";
  if (expected && expected->ending == Outcome::Ending::Returned && expected->result)
    returnType = declaredType(*expected->result);
  else if (llvm::StringRef type = report.returnType; type.starts_with("struct ") && !type.ends_with("*"))
    returnType = declaredType({.kind = Kind::Structure, .type = report.returnType});

  std::vector<std::string> parameters;
  std::ranges::transform(input.arguments, std::back_inserter(parameters), declaredType);
  std::string text = returnType + " " + report.function.name + "(" + llvm::join(parameters, ", ") + ");\n";
  return text + globalDeclarations(input, expected, {});
}

std::string globalDeclarations(const Input& input, const Outcome* expected, std::set<std::string> declared) {
  std::string text;
  std::vector<Datum> globals = input.globals;
  if (expected) llvm::append_range(globals, expected->globals);
  declared.insert("errno");
  for (const Datum& global : globals)
    if (declared.insert(global.name).second)
      text += "extern " + plainType(global) + " " + global.name + ";\n";
  return text;
}

std::string harnessMain(const std::string& function, const Input& input, const Outcome* expected) {
  return MainWriter(input, expected).write(function);
}

} // namespace summbv::report
