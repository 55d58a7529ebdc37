// Gives locals the lifetimes that C does, where Clang does not.
//
// Clang marks no lifetime for a compound literal, and none that can be trusted in a block that a jump may
// enter or go back in. So marks are added to the syntax tree, as calls and names that start with `markPrefix`
// and end in an index. Once code has been generated, they become LLVM's own markers and leave no other trace.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
}
namespace llvm {
class Function;
}

namespace summbv::frontend {

/// No identifier of C starts so.
constexpr llvm::StringLiteral markPrefix = "summbv.";
/// Of the variables that only carry a call, and of their labels.
constexpr llvm::StringLiteral carrierName = "summbv.carrier";
/// Metadata on a `lifetime.start` that only unsets an object which is already there.
constexpr llvm::StringLiteral sameObjectMetadata = "summbv.same_object";

using MarkId = unsigned;

struct LifetimeMark {
  enum class Kind : std::uint8_t {
    /// The name of a variable.
    Variable,
    /// A call that passes on a pointer into an object with no name.
    Literal,
    /// A call that passes on a pointer into a constant that now has its value.
    Protect,
    // Calls, and for the last the name of a label too, that act on `objects`.
    Redeclare,
    Begin,
    End,
  };

  Kind kind = Kind::Variable;
  /// Variables and literals.
  std::vector<MarkId> objects;
  /// Of a variable. The name is empty if it is to have no debug information.
  std::string name;
  unsigned line = 0;
};

/// Those of one file.
using LifetimeMarks = std::vector<LifetimeMark>;

/// With `pointersInMemory`, no variable is taken to be a register.
void addLifetimeMarks(clang::FunctionDecl& function, LifetimeMarks& marks, bool pointersInMemory);
void applyLifetimeMarks(llvm::Function& function, const LifetimeMarks& marks);

/// Ends each of Clang's temporaries at its last use, so that it keeps no block from being lost. It must come
/// before `applyLifetimeMarks`.
void endTemporaries(llvm::Function& function);

} // namespace summbv::frontend
