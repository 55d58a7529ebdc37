// C declarations for the types of bitcode, which has no source to take them from.
#pragma once

#include "frontend/unit.h"

#include <set>

namespace summbv::frontend {

class DeclarationWriter {
public:
  /// Declares the type under its own tag or typedef name, and gives a name that stands for it.
  std::string declare(const program::Type& type);
  /// All that has been declared. It does not compile if a layout comes out differently.
  std::string finish();

private:
  std::string specify(const program::Type& type);
  std::string tagOf(const program::Type& record);
  void complete(const program::Type& type);
  std::string bodyOf(const program::Type& record);

  std::string text_;
  std::map<const program::Type*, std::string> names_;
  std::map<const program::Type*, std::string> tags_;
  std::set<const program::Type*> completed_;
  std::vector<const program::Type*> pending_;
  std::set<std::string> takenNames_;
};

/// The types in the signatures of a unit's functions.
std::string declareTypesOf(Unit& unit);

} // namespace summbv::frontend
