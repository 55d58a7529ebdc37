// The bytes of one object. It knows no bounds: they are checked before it is asked.
#pragma once

#include "memory/values.h"
#include "support/persistent_map.h"
#include "support/ref.h"
#include "support/watchdog.h"

#include <cstring>

namespace summbv::memory {

/// An offset that may be symbolic, and the least and greatest values of it that matter.
struct Offset {
  Value value;
  Word first = 0;
  Word last = 0;

  static Offset exactly(Word offset) { return {Value::of(term::wordWidth, offset), offset, offset}; }
};

class Contents {
public:
  enum class Initially : std::uint8_t { Unset, Zero };

  Contents() = default;
  explicit Contents(Initially initially) : initially_(initially) {}

  /// The quick way to read a word that is concrete and no pointer. False if it is not.
  bool readPlain(Word offset, unsigned size, Word& word) const {
    const Page* page = pages_.find(offset / pageSize);
    const unsigned start = offset % pageSize;
    if (!page || start + size > pageSize || log_) return false;
    Word marks = 0;
    std::memcpy(&marks, &page->marks[start], sizeof marks);
    std::memcpy(&word, &page->bytes[start], sizeof word);
    word &= term::maskOf(8 * size);
    return (marks & term::maskOf(8 * size)) == 0;
  }

  Value read(Values& values, Word offset, unsigned size) const;
  /// The value is whole bytes.
  void write(Values& values, Word offset, const Value& value);

  Value read(Values& values, const Offset& offset, unsigned size, Watchdog& watchdog) const;
  /// Writes only where `guard` holds.
  void write(Values& values, const Offset& offset, const Value& value, Term guard);

  /// The source may be a copy of this, but not this itself.
  void copy(Values& values, Word offset, const Contents& source, Word sourceOffset, Word size);

  /// Stays as it is where `isMine` holds, and becomes `other` elsewhere.
  void merge(Values& values, Term isMine, const Contents& other);
  bool canMergeWith(const Contents& other) const { return initially_ == other.initially_; }

  /// The stretches, in order, outside which two contents are the same. Nothing if that cannot be told.
  std::optional<std::vector<term::Range>> differences(const Contents& other) const;
  /// The stretches outside which nothing has been written.
  std::optional<std::vector<term::Range>> written() const { return differences(Contents(initially_)); }
  /// Values that, between them, have the origin of every pointer that is stored here now.
  std::vector<Value> pointers(Values& values, Watchdog& watchdog) const;
  bool mayHoldUnset() const { return startsUnset() || gotUnset_; }
  bool startsUnset() const { return initially_ == Initially::Unset; }

private:
  static constexpr unsigned pageSize = 64;

  enum Mark : std::uint8_t { Plain, Unset, InCell };

  /// Byte `index` of a stored value. The value stays whole, so reading it back builds no term.
  struct Cell {
    Term term = nullptr;
    Term unset = nullptr;
    Origin origin = noObject;
    std::uint32_t index = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  /// The arrays have room for a whole word to be read at their last byte.
  struct Page {
    std::array<std::uint8_t, pageSize + sizeof(Word)> bytes{};
    std::array<std::uint8_t, pageSize + sizeof(Word)> marks{};
    /// The size of the value last stored from each byte on, so that merges keep values whole.
    std::array<std::uint8_t, pageSize> sizes{};
    /// Up to the last byte that needs one.
    std::vector<Cell> cells;
  };

  /// A write to one of too many places to update them all. Later writes join it in a list, newest first.
  struct Write : Counted {
    Write(Term offset, Value byte, Term guard, Ref<Write> earlier)
        : offset(offset), byte(byte), guard(guard), count(earlier ? earlier->count + 1 : 1),
          earlier(std::move(earlier)) {}
    ~Write() { earlier.releaseChain(&Write::earlier); }

    Term offset;
    Value byte;
    Term guard;
    std::uint32_t count;
    Ref<Write> earlier;
  };

  struct Byte {
    std::uint8_t concrete = 0;
    Mark mark = Plain;
    std::uint8_t size = 0;
    Cell cell;

    bool equals(const Byte& other) const {
      return mark == other.mark && (mark == Unset || (concrete == other.concrete && cell == other.cell));
    }
  };

  Byte byteAt(const Page* page, Word offset) const;
  Byte byteAt(Word offset) const { return byteAt(pages_.find(offset / pageSize), offset); }
  Page& editPage(Word offset);
  void setByte(Page& page, Word offset, const Byte& byte);
  Value readPages(Values& values, Word offset, unsigned size) const;
  void writePages(Word offset, const Value& value);
  Value readPagesAt(Values& values, const Offset& offset, unsigned size, Watchdog& watchdog) const;
  Value applyLog(Values& values, const Value& offset, const Value& stored) const;
  void appendToLog(Values& values, const Value& offset, const Value& value, Term guard);
  void mergeLogs(Values& values, Term isMine, const Contents& other);

  PersistentMap<Page> pages_;
  Ref<Write> log_;
  Initially initially_ = Initially::Unset;
  bool gotUnset_ = false;
};

} // namespace summbv::memory
