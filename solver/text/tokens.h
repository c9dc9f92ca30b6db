// A text as a list of tokens, for languages that need to look ahead.
#pragma once

#include "text/cursor.h"

namespace taut::text {

struct Token {
  enum class Kind : std::uint8_t { name, number, symbol, end };

  Kind kind;
  std::string_view text;
  Position position;
};

class Tokens {
 public:
  struct Language {
    std::string_view symbols;   // of several characters, with spaces between them, the longer first
    std::string_view in_names;  // besides letters, digits and `_`
    bool folds_case;            // of keywords
    void (*skip_comments)(Cursor& text);
  };
  // Counts one level of nesting while it lives, and refuses too many.
  class Level {
   public:
    explicit Level(Tokens& tokens) : tokens_(tokens), depth_(tokens.depth_) { deepen(); }
    ~Level() { tokens_.depth_ = depth_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    // An operator that groups to the left makes the tree deeper too.
    void deepen();

   private:
    Tokens& tokens_;
    std::size_t depth_;
  };

  Tokens(std::string_view text, const Language& language);

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] const Token& previous() const { return tokens_[next_ - 1]; }
  [[nodiscard]] bool sees(std::string_view text, std::size_t ahead = 0) const;
  [[nodiscard]] bool at_end() const { return peek().kind == Token::Kind::end; }

  const Token& take() { return tokens_[at_end() ? next_ : next_++]; }
  bool accept(std::string_view text) { return sees(text) && (take(), true); }
  void expect(std::string_view text);
  const Token& name(std::string_view what);
  // At most 2^31 - 1.
  std::int64_t number();

  // To read a stretch again.
  [[nodiscard]] std::size_t mark() const { return next_; }
  void go_to(std::size_t mark) { next_ = mark; }

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(peek().position, cause); }
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t depth_ = 0;
  bool folds_case_;
};

}  // namespace taut::text
