#include "report/html_parts.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv::report {
namespace {

constexpr std::size_t bytesInRow = 16;

using Slots = std::span<const Record::Slot>;

struct Side {
  const char* title;
  Record::Value Record::Slot::* value;
  /// What it is compared with.
  Record::Value Record::Slot::* other;
};

constexpr Side memorySides[] = {{"input", &Record::Slot::before, nullptr},
                                {"function", &Record::Slot::function, &Record::Slot::summary},
                                {"summary", &Record::Slot::summary, &Record::Slot::function}};

std::size_t bytesIn(const Record::Slot& slot) {
  const std::size_t digits =
      std::max({slot.before.bytes.size(), slot.function.bytes.size(), slot.summary.bytes.size()});
  return digits == 0 ? 4 : (digits + 1) / 2;
}

void writeSlot(Markup& html, const Record::Slot& slot, const Side& side) {
  const Record::Value& value = slot.*side.value;
  const bool differs = slot.differs && side.other;
  const bool isWritten = !slot.before.text.empty() && !value.text.empty() && value.text != slot.before.text;
  html.element("td",
               {{"class", differs     ? "differs"
                          : isWritten ? "written"
                                      : ""}},
               [&] {
                 for (std::size_t at = 0; at < value.bytes.size(); at += 2) {
                   const llvm::StringRef byte = llvm::StringRef(value.bytes).substr(at, 2);
                   const bool isOther =
                       differs && llvm::StringRef((slot.*side.other).bytes).substr(at, 2) != byte;
                   html.leaf(isOther ? "mark" : "span", {{"class", "byte"}}, byte);
                 }
                 html.leaf("span", {{"class", value.bytes.empty() ? "" : "value"}}, value.text);
               });
}

void writeSlots(Markup& html, Slots slots, Slots all) {
  if (llvm::any_of(slots, [](const Record::Slot& slot) { return !slot.label.empty(); }))
    html.element("tr", {}, [&] {
      html.leaf("td", {{"class", "corner"}});
      for (const Record::Slot& slot : slots) html.leaf("th", {{"scope", "col"}}, slot.label);
    });
  for (const Side& side : memorySides) {
    if (llvm::all_of(all, [&](const Record::Slot& slot) { return (slot.*side.value).text.empty(); }))
      continue;
    html.element("tr", {{"class", side.title}}, [&] {
      html.leaf("th", {{"scope", "row"}}, side.title);
      for (const Record::Slot& slot : slots) writeSlot(html, slot, side);
    });
  }
}

void writeRegion(Markup& html, const Record::Region& region) {
  html.element("figcaption", {}, [&] {
    html.leaf("code", {}, region.name);
    if (std::ranges::any_of(region.slots, &Record::Slot::differs)) html.leaf("strong", {}, "differs");
    if (!region.note.empty()) html.leaf("small", {}, region.note);
  });
  html.element("table", {}, [&] {
    for (Slots rest = region.slots; !rest.empty();) {
      std::size_t count = 0;
      for (std::size_t bytes = 0; count < rest.size() && bytes < bytesInRow; ++count)
        bytes += bytesIn(rest[count]);
      writeSlots(html, rest.first(count), region.slots);
      rest = rest.subspan(count);
    }
  });
}

} // namespace

void writeMemory(Markup& html, const std::vector<Record::Region>& regions) {
  if (regions.empty()) return;
  html.element("div", {{"class", "memory"}}, [&] {
    for (const Record::Region& region : regions)
      html.element("figure", {}, [&] { writeRegion(html, region); });
  });
}

} // namespace summbv::report
