// Questions about C values, and their spelling in C, that every form of report shares.
#pragma once

#include <summbv/inputs.h>

#include <algorithm>
#include <span>

namespace summbv::report {

/// Null if there is none.
template <typename Named>
const Named* findNamed(const std::vector<Named>& all, std::string_view name) {
  auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? nullptr : &*found;
}

/// Calls `visit` on each part of `datum`, at any depth, that points into a buffer.
void forEachPointer(const Datum& datum, const std::function<void(const Datum&)>& visit);

/// The low 64 bits of a scalar, extended with zeros or with its sign.
std::uint64_t unsignedValue(const Datum& scalar);
std::int64_t signedValue(const Datum& scalar);

std::size_t elementSize(const Buffer& buffer);
std::vector<std::uint8_t> bytesOf(std::span<const Datum> elements);

/// Characters, of which some may be unset.
bool isText(std::span<const Datum> elements);

/// Byte `index` as it is written between double quotes, given its neighbours.
std::string escapedByte(std::span<const std::uint8_t> bytes, std::size_t index);
/// A literal of all these bytes, to which C adds a NUL.
std::string stringLiteral(std::span<const std::uint8_t> bytes);
/// More NULs than this at the end of a string are left to the array's size.
constexpr std::size_t mostTrailingNuls = 16;
/// The literal that initialises an array to these bytes.
std::string textLiteral(std::vector<std::uint8_t> bytes);

/// `{1, 2}` or `{.x = 1}` for an aggregate, with each scalar as `spellScalar` has it.
std::string initialiser(const Datum& datum, const std::function<std::string(const Datum&)>& spellScalar);

/// A spelling of `type` that a name or `[N]` can follow.
std::string typePrefix(const std::string& type);

/// ` + 2`, ` - 2` or nothing.
std::string plus(std::int64_t offset);

} // namespace summbv::report
