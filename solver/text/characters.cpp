#include "text/characters.h"

namespace taut::text {

std::string lower_case(std::string_view text) {
  std::string folded(text);
  for (char& c : folded) c = lower_case(c);
  return folded;
}

std::string_view trimmed(std::string_view text) {
  while (const std::size_t blank = blank_at(text)) text.remove_prefix(blank);
  while (!text.empty()) {
    std::size_t last = text.ends_with(kNoBreakSpace) ? kNoBreakSpace.size() : 1;
    if (text.ends_with(kByteOrderMark)) last = kByteOrderMark.size();
    if (blank_at(text.substr(text.size() - last)) == 0) break;
    text.remove_suffix(last);
  }
  return text;
}

std::size_t continuation_at(std::string_view text) {
  if (text.starts_with("\\\r\n")) return 3;
  return text.starts_with("\\\n") || text.starts_with("\\\r") ? 2 : 0;
}

}  // namespace taut::text
