// The bytes of one object. It knows no bounds: they are checked before it is asked.
#pragma once

#include "memory/page.h"
#include "memory/values.h"
#include "support/persistent_map.h"
#include "support/ref.h"
#include "support/watchdog.h"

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

  /// Null if the log may say otherwise.
  const Page* pageAt(Word offset) const;
  Page& editPage(Word offset);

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
  /// The same for a stretch, and more closely.
  bool mayHoldUnset(Word offset, Word size) const;
  bool startsUnset() const { return initially_ == Initially::Unset; }

private:
  friend class Copier;

  static constexpr unsigned pageSize = Page::size;
  using Mark = Page::Mark;
  using Cell = Page::Cell;
  using enum Mark;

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
