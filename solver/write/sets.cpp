#include "write/sets.h"

#include <numeric>

namespace taut::write {

namespace {

// A set holds no string, so whatever starts as a comment is one.
std::string comments_in(std::string_view spelling) {
  std::string comments;
  for (std::size_t start = spelling.find('/'); start != std::string_view::npos;) {
    if (spelling[start + 1] != '*' && spelling[start + 1] != '/') {
      start = spelling.find('/', start + 1);
      continue;
    }
    std::size_t end =
        spelling[start + 1] == '*' ? spelling.find("*/", start + 2) + 2 : spelling.find_first_of("\r\n", start) + 1;
    if (spelling[end - 1] == '\r' && spelling[end] == '\n') ++end;
    comments.append(" ").append(spelling.substr(start, end - start));
    start = spelling.find('/', end);
  }
  return comments;
}

}  // namespace

std::string rewrite_sets(std::string_view text, const std::vector<Written>& written, const Scale& scale,
                         const std::vector<std::optional<IntervalSet>>& replacements) {
  std::string result;
  result.reserve(text.size() + (text.size() / 8));
  std::size_t copied = 0;
  std::vector<std::size_t> order(written.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return written[index].offset; });
  for (const std::size_t index : order) {
    const Written& item = written[index];
    if (!replacements[index]) continue;
    result += text.substr(copied, item.offset - copied);
    if (item.kind == Written::Kind::absolute) result += '@';
    result += scale.readable(*replacements[index]);
    result += comments_in(text.substr(item.offset, item.length));
    copied = item.offset + item.length;
  }
  return result += text.substr(copied);
}

}  // namespace taut::write
