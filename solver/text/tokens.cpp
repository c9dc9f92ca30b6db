#include "text/tokens.h"

#include <fmt/format.h>

#include <charconv>

namespace taut::text {
namespace {

std::size_t symbol_length(std::string_view text, std::string_view symbols) {
  for (std::size_t start = 0, end = 0; start < symbols.size(); start = end + 1) {
    end = std::min(symbols.find(' ', start), symbols.size());
    // In `<a>==b` the first character closes a sequence.
    if (text.starts_with(symbols.substr(start, end - start)) && !text.starts_with(">==")) return end - start;
  }
  return 1;
}

}  // namespace

void Tokens::Level::deepen() {
  constexpr std::size_t kDeepestExpression = 1000;
  if (++tokens_.depth_ > kDeepestExpression) tokens_.fail("this is nested more than 1000 deep");
}

Tokens::Tokens(std::string_view text, const Language& language) : folds_case_(language.folds_case) {
  Cursor rest = Cursor::whole(text);
  for (language.skip_comments(rest); !rest.empty(); language.skip_comments(rest)) {
    const Position position = rest.position();
    if (rest.peek() >= '0' && rest.peek() <= '9') {
      tokens_.push_back({Token::Kind::number, rest.take(rest.text().find_first_not_of("0123456789")).text(), position});
    } else if (is_name_character(rest.peek())) {
      tokens_.push_back({Token::Kind::name, rest.take_name(language.in_names), position});
    } else {
      tokens_.push_back(
          {Token::Kind::symbol, rest.take(symbol_length(rest.text(), language.symbols)).text(), position});
    }
  }
  tokens_.push_back({Token::Kind::end, {}, rest.position()});
}

bool Tokens::sees(std::string_view text, std::size_t ahead) const {
  return folds_case_ ? same_letters(peek(ahead).text, lower_case(text)) : peek(ahead).text == text;
}

void Tokens::expect(std::string_view text) {
  if (!accept(text)) fail_expecting(fmt::format("`{}`", text));
}

const Token& Tokens::name(std::string_view what) {
  if (peek().kind != Token::Kind::name) fail_expecting(what);
  return take();
}

std::int64_t Tokens::number() {
  const std::string_view digits = peek().text;
  std::int32_t value = 0;
  if (peek().kind != Token::Kind::number ||
      std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc())
    fail_expecting("a number below 2^31");
  take();
  return value;
}

void Tokens::fail_expecting(std::string_view what) const {
  fail(fmt::format("expected {}, found {}", what,
                   at_end() ? "the end of the text" : fmt::format("`{}`", peek().text.substr(0, 40))));
}

}  // namespace taut::text
