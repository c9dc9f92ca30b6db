// The S-expressions of SMT-LIB. Nothing beyond a command's last bracket is waited for, so a pipe can be answered at
// once.
#pragma once

#include <array>
#include <memory>
#include <memory_resource>
#include <span>
#include <streambuf>
#include <string>
#include <vector>

#include "base/control.h"

namespace taut::read::smtlib {

// One S-expression. It lies in an arena, so that no depth of nesting needs the stack.
class Expression {
 public:
  struct Item {
    enum class Kind : std::uint8_t { list, word, quoted, string };

    Kind kind;
    Position position;
    std::string_view text{};
    std::span<const Item* const> parts{};

    [[nodiscard]] bool is_list() const { return kind == Kind::list; }
    [[nodiscard]] bool is(std::string_view word) const {
      return kind == Kind::word && text.front() == word.front() && text == word;
    }
    // A numeral, a decimal, or a binary or hexadecimal constant.
    [[nodiscard]] bool is_literal() const { return kind == Kind::word && text.front() <= '9' && has_literal_form(); }
    // These throw InputError, saying what was expected.
    [[nodiscard]] std::string_view symbol() const {
      if (is_list() || kind == Kind::string || is_literal()) refuse_as_symbol();
      return text;
    }
    [[nodiscard]] std::span<const Item* const> list() const {
      if (!is_list()) refuse_as_list();
      return parts;
    }
    void require_parts(std::size_t count, std::string_view form) const;

    [[nodiscard]] bool has_literal_form() const;
    [[noreturn]] void refuse_as_symbol() const;
    [[noreturn]] void refuse_as_list() const;
  };

  [[nodiscard]] const Item& root() const { return *root_; }

 private:
  friend class ScriptReader;

  // The arena is asked for blocks, since a call for each item would cost more than reading it.
  void* allocate(std::size_t bytes) {
    bytes = (bytes + 7) / 8 * 8;
    if (bytes > free_.size()) {
      const std::size_t size = std::max(bytes, first_block_.size());
      free_ = {static_cast<std::byte*>(arena_.allocate(size)), size};
    }
    free_ = free_.subspan(bytes);
    return free_.data() - bytes;
  }

  template <class Thing>
  std::span<const Thing> keep(std::span<const Thing> things) {
    auto* const kept = static_cast<Thing*>(allocate(things.size_bytes()));
    for (Thing* next = kept; const Thing& thing : things) std::construct_at(next++, thing);
    return {kept, things.size()};
  }

  void clear() {
    if (free_.data() + free_.size() != first_block_.data() + first_block_.size()) arena_.release();
    free_ = first_block_;
  }

  alignas(Item) std::array<std::byte, 4096> first_block_;
  std::pmr::monotonic_buffer_resource arena_;
  std::span<std::byte> free_;
  const Item* root_ = nullptr;
};

// Reads a script, a command at a time.
class ScriptReader {
 public:
  // With a control, reading may throw Stopped.
  explicit ScriptReader(std::streambuf& input, const Control* control = nullptr) : input_(input), control_(control) {}

  // Null at the end. Throws InputError, after which it can go on.
  std::shared_ptr<const Expression> next();

 private:
  struct OpenList {
    Position position;
    std::size_t first;  // of its parts
  };

  [[noreturn]] void give_up(Position position, const std::string& cause);
  bool refill();
  int peek() { return next_ != end_ || refill() ? static_cast<unsigned char>(*next_) : EOF; }
  int take();
  void skip_byte_order_mark();
  void skip_blanks();
  std::string_view read_until(char delimiter);
  std::string_view read_word();
  [[nodiscard]] Position position() const { return {line_, static_cast<std::uint32_t>(column_)}; }
  Expression::Item& add(Expression::Item::Kind kind, Position position);
  void add_atom();

  std::streambuf& input_;
  const Control* control_;
  std::string chunk_;  // a zero byte follows it, at which every fast loop stops
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::string text_;                  // of an atom that is not a piece of one chunk
  std::shared_ptr<Expression> last_;  // its room is used again, unless a definition keeps it
  std::vector<OpenList> open_;
  std::vector<const Expression::Item*> parts_;  // of all open lists
  std::uint32_t line_ = 1;
  std::uint64_t column_ = 1;
  std::uint64_t read_ = 0;          // bytes, up to the end of the chunk
  std::uint64_t after_return_ = 0;  // where the last carriage return ended
  std::uint64_t command_start_ = 0;
  bool has_given_up_ = false;
};

// As SMT-LIB writes them.
std::string spell(const Expression::Item& item);
std::string spell_symbol(std::string_view name);
std::string spell_string(std::string_view text);

}  // namespace taut::read::smtlib
