// Text that is written once and then read once, and may be far larger than the memory.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace taut::proof {

// All but the last megabyte goes into a temporary file, which has no name. A failure to write throws Undecided.
class Spool {
 public:
  void append(std::string_view text) {
    text_ += text;
    size_ += text.size();
    if (text_.size() >= kHeld) spill();
  }
  // All that was appended.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] bool is_small() const { return !file_; }

  // Takes the next piece from the front. It is empty at the end.
  std::string take();

 private:
  static constexpr std::size_t kHeld = 1 << 20;
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  void spill();

  std::unique_ptr<std::FILE, Close> file_;
  bool is_rewound_ = false;
  std::string text_;
  std::uint64_t size_ = 0;
};

}  // namespace taut::proof
