#include "frontend/declarations.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace summbv::frontend {
namespace {

using program::Type;
using Kind = Type::Kind;

bool isRecord(const Type& type) { return type.kind == Kind::Structure || type.kind == Kind::Union; }

/// The typedef that the type is spelled by, or nothing.
std::string typedefNameOf(const Type& type) {
  llvm::StringRef name = type.spelling;
  name.consume_front("const ");
  bool isIdentifier = llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return isIdentifier && name != type.canonical->spelling ? name.str() : "";
}

} // namespace

std::string DeclarationWriter::declare(const Type& type) {
  if (auto known = names_.find(&type); known != names_.end()) return known->second;
  std::string specifier = specify(type);
  std::string name = "__summbv_type" + std::to_string(names_.size());
  text_ += "typedef __typeof__(" + specifier + ") " + name + ";\n";
  if (std::string alias = typedefNameOf(type); !alias.empty() && takenNames_.insert(alias).second)
    text_ += "typedef " + name + " " + alias + ";\n";
  return names_[&type] = name;
}

std::string DeclarationWriter::specify(const Type& type) {
  if (type.kind == Kind::Pointer) return declare(*type.element) + " *";
  if (type.kind == Kind::Array) {
    complete(*type.element);
    return declare(*type.element) + "[" + std::to_string(type.count) + "]";
  }
  if (type.kind == Kind::Function || type.kind == Kind::Opaque) return "void";
  if (!isRecord(type) || type.canonical->spelling.starts_with("_Complex")) return type.canonical->spelling;
  return tagOf(*type.canonical);
}

std::string DeclarationWriter::tagOf(const Type& record) {
  auto [entry, isNew] = tags_.try_emplace(&record, record.spelling);
  if (!isNew) return entry->second;
  if (record.spelling.ends_with(')') || !takenNames_.insert(record.spelling).second)
    entry->second = (record.kind == Kind::Union ? "union __summbv_tag" : "struct __summbv_tag") +
                    std::to_string(tags_.size());
  pending_.push_back(&record);
  return entry->second;
}

void DeclarationWriter::complete(const Type& type) {
  const Type& record = *type.canonical;
  if (!isRecord(record) || record.spelling.starts_with("_Complex") || !completed_.insert(&record).second)
    return;
  std::string tag = tagOf(record);
  std::string body = bodyOf(record);
  text_ += tag + body + ";\n_Static_assert(sizeof(" + tag + ") == " + std::to_string(record.size);
  for (const program::Field& field : record.fields)
    if (field.bitWidth == 0 && !field.name.empty())
      text_ +=
          " && __builtin_offsetof(" + tag + ", " + field.name + ") == " + std::to_string(field.bitOffset / 8);
  text_ += ", \"the layout of " + record.spelling + " cannot be rebuilt from the bitcode\");\n";
}

std::string DeclarationWriter::bodyOf(const Type& record) {
  std::string body = " {";
  std::uint64_t end = 0;
  for (const program::Field& field : record.fields) {
    // Debug information leaves out the unnamed bit-fields.
    for (; field.bitWidth != 0 && end < field.bitOffset; ++end) body += " char : 1;";
    if (field.name.empty()) {
      body += (field.type->kind == Kind::Union ? " union" : " struct") + bodyOf(*field.type);
    } else {
      complete(*field.type);
      body += " " + declare(*field.type) + " " + field.name;
    }
    body += field.bitWidth != 0 ? " : " + std::to_string(field.bitWidth) + ";" : ";";
    end = field.bitOffset + (field.bitWidth != 0 ? field.bitWidth : field.type->size * 8);
  }
  return body + " } __attribute__((" +
         (record.alignment == 1 ? "packed" : "aligned(" + std::to_string(record.alignment) + ")") + "))";
}

std::string DeclarationWriter::finish() {
  while (!pending_.empty()) {
    const Type* record = pending_.back();
    pending_.pop_back();
    complete(*record);
  }
  return std::move(text_);
}

std::string declareTypesOf(Unit& unit) {
  auto lock = unit.lock();
  DeclarationWriter writer;
  for (const llvm::Function& function : unit.module()) {
    const llvm::DISubprogram* debug = function.getSubprogram();
    if (function.isDeclaration() || !debug || !debug->getType()) continue;
    for (const llvm::DIType* type : debug->getType()->getTypeArray()) writer.declare(unit.types().get(type));
  }
  return writer.finish();
}

} // namespace summbv::frontend
