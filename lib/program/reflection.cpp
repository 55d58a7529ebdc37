#include "program/reflection.h"

#include <algorithm>

namespace summbv::program {
namespace {

using enum ReflectionFunction::Result;

constexpr ReflectionFunction functions[] = {
    {"_EQ_", 2, Word},         {"_NEQ_", 2, Word},         {"_LT_", 2, Word},
    {"_LE_", 2, Word},         {"_GT_", 2, Word},          {"_GE_", 2, Word},
    {"_ULT_", 2, Word},        {"_ULE_", 2, Word},         {"_UGT_", 2, Word},
    {"_UGE_", 2, Word},        {"_NOT_", 1, Word},         {"_AND_", 2, Word},
    {"_OR_", 2, Word},         {"_ITE_", 3, Word},         {"_ITE_VAR_", 3, Word},
    {"sym_var", 1, Word},      {"sym_var_named", 2, Word}, {"sym_var_array", 3, Word},
    {"is_symbolic", 1, Int},   {"is_sat", 1, Int},         {"is_certain", 1, Int},
    {"maximize", 1, Word},     {"minimize", 1, Word},      {"concretize", 1, Word},
    {"assume", 1, Void},       {"_assert", 1, Void},       {"report_error", 3, Void},
    {"push_pc", 0, Void},      {"pop_pc", 0, Void},        {"cond_write", 3, Void},
    {"mem_alloc", 1, Pointer}, {"mem_free", 1, Void},      {"n_allocd", 1, Word},
    {"allocd", 2, Void},       {"lst_mk", 0, Word},        {"lst_cons", 2, Word},
    {"lst_hd", 1, Char},       {"lst_tl", 1, Word},        {"lst_empty", 1, Word},
    {"lst_len", 1, Word},      {"lst_nbytes", 2, Word},    {"lst_zeros", 1, Word},
};

} // namespace

const ReflectionFunction* findReflectionFunction(std::string_view name) {
  if (name == "assert") return nullptr;
  if (name.starts_with("__")) name.remove_prefix(2);
  if (name == "assert" || name == "sra_assert") name = "_assert";
  const auto* found = std::ranges::find(functions, name, &ReflectionFunction::name);
  return found == std::end(functions) ? nullptr : found;
}

bool isReflectionFunction(std::string_view name) { return findReflectionFunction(name) != nullptr; }

} // namespace summbv::program
