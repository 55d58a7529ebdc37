#include "memory/contents.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace summbv::memory {

using term::Range;

namespace {

/// A symbolic write updates up to this many places; with more it goes to the log.
constexpr Word mostPlacesUpdated = 1100;

/// The offsets in a stretch that agree with the known low bits of a symbolic one.
struct Places {
  explicit Places(const Offset& offset) {
    const term::Estimate& known = offset.value.term->estimate;
    stride = Word{1} << std::min(12, std::countr_one(known.zeros | known.ones));
    first = offset.first + ((known.ones - offset.first) & (stride - 1));
  }
  Word atOrAfter(Word offset) const { return offset + ((first - offset) & (stride - 1)); }

  Word first;
  Word stride;
};

/// From `start` on, until the next one starts, a read gives `value`.
struct Run {
  Word start;
  Value value;
};

Value chooseRun(Values& values, Term offset, std::span<const Run> runs) {
  if (runs.size() == 1) return runs[0].value;
  const std::size_t half = runs.size() / 2;
  const Value below = chooseRun(values, offset, runs.first(half));
  const Value above = chooseRun(values, offset, runs.subspan(half));
  return values.choose(values.terms().within(offset, {0, runs[half].start - 1}), below, above);
}

Term byteOffset(Values& values, const Value& offset, unsigned byte) {
  term::Terms& terms = values.terms();
  return terms.add(terms.zext(values.termOf(offset), term::wordWidth), terms.constant(term::wordWidth, byte));
}

} // namespace

Contents::Byte Contents::byteAt(const Page* page, Word offset) const {
  if (!page) return {.mark = startsUnset() ? Unset : Plain};
  const unsigned at = offset % pageSize;
  const auto mark = static_cast<Mark>(page->marks[at]);
  return {page->bytes[at], mark, page->sizes[at], mark == InCell ? page->cells[at] : Cell()};
}

const Page* Contents::pageAt(Word offset) const {
  static const Page zeros;
  static const Page unset = Contents().editPage(0);
  if (log_) return nullptr;
  const Page* page = pages_.find(offset / pageSize);
  return page ? page : startsUnset() ? &unset : &zeros;
}

Page& Contents::editPage(Word offset) {
  const bool isNew = startsUnset() && !pages_.find(offset / pageSize);
  Page& page = pages_.edit(offset / pageSize);
  if (isNew) page.marks.fill(Unset);
  return page;
}

void Contents::setByte(Page& page, Word offset, const Byte& byte) {
  const unsigned at = offset % pageSize;
  page.bytes[at] = byte.concrete;
  page.marks[at] = byte.mark;
  page.sizes[at] = byte.size;
  gotUnset_ |= byte.mark == Unset || byte.cell.unset;
  if (byte.mark != InCell) return;
  if (page.cells.size() <= at) page.cells.resize((at | 7) + 1);
  page.cells[at] = byte.cell;
}

void Contents::writePages(Word offset, const Value& value) {
  const unsigned size = value.width / 8;
  const bool isUnset = value.unset && value.unset->isAllOnes();
  const Mark mark = isUnset ? Unset : value.isPlain() && value.origin == noObject ? Plain : InCell;
  Page* page = nullptr;
  for (unsigned index = 0; index < size; ++index) {
    if (!page || (offset + index) % pageSize == 0) page = &editPage(offset + index);
    setByte(*page, offset + index,
            {static_cast<std::uint8_t>(value.term ? 0 : value.word >> 8 * index),
             mark,
             static_cast<std::uint8_t>(index == 0 && size <= 16 ? size : 0),
             {value.term, value.unset, value.origin, index}});
  }
}

Value Contents::readPages(Values& values, Word offset, unsigned size) const {
  const Page* page = pages_.find(offset / pageSize);
  if (page && size <= sizeof(Word) && offset % pageSize + size <= pageSize) {
    const unsigned start = offset % pageSize;
    if (Value value; page->readConcrete(start, size, value)) return value;
    if (const Cell* cell = size == 1 && page->marks[start] == InCell ? &page->cells[start] : nullptr;
        cell && !cell->unset && cell->term->width == 8)
      return Value::of(cell->term, cell->origin);
  }
  const auto at = [&](unsigned index) {
    return (offset + index) / pageSize == offset / pageSize ? byteAt(page, offset + index)
                                                            : byteAt(offset + index);
  };
  Value result;
  for (unsigned done = 0; done < size;) {
    // Take as many bytes as come from one stored value.
    const Byte head = at(done);
    const Cell& cell = head.cell;
    Word word = head.concrete;
    unsigned count = 1;
    for (; done + count < size && (cell.term || count < sizeof word); ++count) {
      const Byte next = at(done + count);
      const Cell expected{cell.term, cell.unset, cell.origin, cell.index + count};
      if (next.mark != head.mark || (head.mark == InCell && next.cell != expected)) break;
      if (!cell.term) word |= Word{next.concrete} << 8 * count;
    }
    term::Terms& terms = values.terms();
    Value piece = cell.term ? Value::of(terms.extract(cell.term, 8 * cell.index, 8 * count), cell.origin)
                            : Value::of(8 * count, word, cell.origin);
    if (head.mark == Unset) piece = values.unsetValue(8 * count);
    if (const Term unset = cell.unset ? terms.extract(cell.unset, 8 * cell.index, 8 * count) : nullptr)
      piece.unset = unset->isZero() ? nullptr : unset;
    result = done == 0 ? piece : values.concat(piece, result);
    done += count;
  }
  return result;
}

Value Contents::read(Values& values, Word offset, unsigned size) const {
  const Value stored = readPages(values, offset, size);
  return log_ ? applyLog(values, Offset::exactly(offset).value, stored) : stored;
}

void Contents::write(Values& values, Word offset, const Value& value) {
  if (log_)
    appendToLog(values, Offset::exactly(offset).value, value, values.terms().boolean(true));
  else
    writePages(offset, value);
}

Value Contents::read(Values& values, const Offset& offset, unsigned size, Watchdog& watchdog) const {
  if (offset.first == offset.last) return read(values, offset.first, size);
  const Value stored = readPagesAt(values, offset, size, watchdog);
  return log_ ? applyLog(values, offset.value, stored) : stored;
}

Value Contents::readPagesAt(Values& values, const Offset& offset, unsigned size, Watchdog& watchdog) const {
  const Places places(offset);
  // In a long stretch, all places between written pages read alike, and one of them stands for the rest.
  std::vector<Word> pages;
  const bool isLong = offset.last - offset.first > 64 * pageSize;
  if (isLong) pages_.forEach([&](Word index, const Page&) { pages.push_back(index); });
  std::ranges::sort(pages);

  std::vector<Run> runs;
  for (Word place = places.first; place <= offset.last; place += places.stride) {
    watchdog.spend(4);
    const Value value = readPages(values, place, size);
    if (runs.empty() || runs.back().value != value) runs.push_back({place, value});
    if (!isLong) continue;
    const auto next = std::ranges::lower_bound(pages, place / pageSize);
    if (next == pages.end()) break;
    if (*next * pageSize > place + size + places.stride)
      place = places.atOrAfter(*next * pageSize - size) - places.stride;
  }
  return runs.empty() ? values.unsetValue(8 * size) : chooseRun(values, offset.value.term, runs);
}

void Contents::write(Values& values, const Offset& offset, const Value& value, Term guard) {
  term::Terms& terms = values.terms();
  const unsigned size = value.width / 8;
  if (offset.first == offset.last) {
    const Value chosen =
        guard->isTrue() ? value : values.choose(guard, value, read(values, offset.first, size));
    return write(values, offset.first, chosen);
  }
  const Places places(offset);
  if (log_ || (offset.last - offset.first) / places.stride > mostPlacesUpdated)
    return appendToLog(values, offset.value, value, guard);
  for (Word place = places.first; place <= offset.last; place += places.stride) {
    const Term isHere = terms.bitAnd(guard, terms.within(offset.value.term, {place, 0}));
    writePages(place, values.choose(isHere, value, readPages(values, place, size)));
  }
}

void Contents::appendToLog(Values& values, const Value& offset, const Value& value, Term guard) {
  gotUnset_ |= value.unset != nullptr;
  for (unsigned byte = 0; byte < value.width / 8; ++byte)
    log_ =
        Ref<Write>::make(byteOffset(values, offset, byte), values.extract(value, 8 * byte, 8), guard, log_);
}

Value Contents::applyLog(Values& values, const Value& offset, const Value& stored) const {
  term::Terms& terms = values.terms();
  Value result;
  for (unsigned byte = 0; byte < stored.width / 8; ++byte) {
    const Term place = byteOffset(values, offset, byte);
    std::vector<std::pair<Term, const Write*>> hits;
    for (const Write* write = log_.get(); write; write = write->earlier.get()) {
      const Term isHit = terms.bitAnd(write->guard, terms.eq(place, write->offset));
      if (!isHit->isFalse()) hits.emplace_back(isHit, write);
      if (isHit->isTrue()) break;
    }
    Value value = values.extract(stored, 8 * byte, 8);
    for (const auto& [isHit, write] : llvm::reverse(hits)) value = values.choose(isHit, write->byte, value);
    result = byte == 0 ? value : values.concat(value, result);
  }
  return result;
}

void Contents::copy(Values& values, Word offset, const Contents& source, Word sourceOffset, Word size) {
  if (log_ || source.log_) {
    for (Word index = 0; index < size; ++index)
      write(values, offset + index, source.read(values, sourceOffset + index, 1));
    return;
  }
  Page* to = nullptr;
  const Page* from = nullptr;
  for (Word index = 0; index < size; ++index) {
    if (index == 0 || (offset + index) % pageSize == 0) to = &editPage(offset + index);
    if (index == 0 || (sourceOffset + index) % pageSize == 0)
      from = source.pages_.find((sourceOffset + index) / pageSize);
    setByte(*to, offset + index, source.byteAt(from, sourceOffset + index));
  }
}

std::optional<std::vector<Range>> Contents::differences(const Contents& other) const {
  if (log_ != other.log_ || initially_ != other.initially_) return std::nullopt;
  std::vector<Range> stretches;
  pages_.forEachDifference(other.pages_, [&](Word index, const Page*, const Page*) {
    stretches.push_back({index * pageSize, pageSize - 1});
  });
  std::ranges::sort(stretches, {}, &Range::low);
  return stretches;
}

bool Contents::mayHoldUnset(Word offset, Word size) const {
  if (log_ || !mayHoldUnset()) return mayHoldUnset();
  const Page* page = nullptr;
  for (Word place = offset; place < offset + size; ++place) {
    const unsigned at = place % pageSize;
    if (place == offset || at == 0) page = pages_.find(place / pageSize);
    if (!page ? startsUnset()
              : page->marks[at] == Unset || (page->marks[at] == InCell && page->cells[at].unset))
      return true;
  }
  return false;
}

std::vector<Value> Contents::pointers(Values& values, Watchdog& watchdog) const {
  std::vector<Value> found;
  const auto add = [&](const Value& value) {
    if (found.empty() || found.back().origin != value.origin || found.back().unset != value.unset)
      found.push_back(value);
  };
  // A write in the log may have replaced what is in a page, or earlier in the log.
  pages_.forEach([&](Word index, const Page& page) {
    for (unsigned at = 0; at < page.cells.size(); ++at)
      if (page.marks[at] == InCell && page.cells[at].origin != noObject)
        add(log_ || page.cells[at].unset ? read(values, index * pageSize + at, 1)
                                         : Value::of(8, 0, page.cells[at].origin));
  });
  for (const Write* write = log_.get(); write; write = write->earlier.get()) {
    if (write->byte.origin == noObject) continue;
    watchdog.spend(log_->count);
    add(values.choose(write->guard, applyLog(values, Value::of(write->offset), Value::of(8, 0)),
                      Value::of(8, 0)));
  }
  return found;
}

void Contents::merge(Values& values, Term isMine, const Contents& other) {
  const Contents mine = *this;
  mine.pages_.forEachDifference(other.pages_, [&](Word index, const Page* first, const Page* second) {
    for (Word place = index * pageSize; place < (index + 1) * pageSize;) {
      const unsigned widest =
          std::max({byteAt(first, place).size, byteAt(second, place).size, std::uint8_t{1}});
      const unsigned size = std::min<Word>(widest, (index + 1) * pageSize - place);
      bool same = true;
      for (Word at = place; same && at < place + size; ++at)
        same = byteAt(first, at).equals(byteAt(second, at));
      if (!same)
        writePages(place, values.choose(isMine, mine.readPages(values, place, size),
                                        other.readPages(values, place, size)));
      place += size;
    }
  });
  gotUnset_ |= other.gotUnset_;
  if (log_ != other.log_) mergeLogs(values, isMine, other);
}

void Contents::mergeLogs(Values& values, Term isMine, const Contents& other) {
  term::Terms& terms = values.terms();
  const Ref<Write> own = log_;
  std::array<const Ref<Write>*, 2> tails{&own, &other.log_};
  const auto lengthOf = [](const Ref<Write>* tail) { return *tail ? (*tail)->count : 0; };
  std::vector<std::pair<const Write*, Term>> apart;
  while (*tails[0] != *tails[1]) {
    const bool first = lengthOf(tails[0]) >= lengthOf(tails[1]);
    const Ref<Write>*& tail = tails[first ? 0 : 1];
    apart.emplace_back(tail->get(), first ? isMine : terms.bitNot(isMine));
    tail = &(*tail)->earlier;
  }
  log_ = *tails[0];
  for (const auto& [write, side] : llvm::reverse(apart))
    log_ = Ref<Write>::make(write->offset, write->byte, terms.bitAnd(side, write->guard), log_);
}

} // namespace summbv::memory
