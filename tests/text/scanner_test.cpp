#include "text/scanner.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace taut::test {
namespace {

// Each token with its line and column, or else the refusal.
std::string tokens_of(std::string_view source, const text::Language& language) try {
  std::vector<std::string> tokens;
  for (text::Scanner scanner(source, language); !scanner.at_end();) {
    const auto [token, position] = scanner.take();
    tokens.push_back(fmt::format("{}@{}:{}", token, position.line, position.column));
  }
  return fmt::format("{}", fmt::join(tokens, " "));
} catch (const InputError& error) {
  return fmt::format("{}:{}: {}", error.position.line, error.position.column, error.what());
}

TEST(Scanner, CountsCharactersAndAnyEndOfALine) {
  EXPECT_EQ(tokens_of("\uFEFFgröße\u00A0x\r\ny\rz\n\tw", {}), "größe@1:1 x@1:7 y@2:1 z@3:1 w@4:2");
  EXPECT_EQ(tokens_of("a # b\nc", text::kLines), "a@1:1 \n@1:6 c@2:1");
}

TEST(Scanner, TheTableSaysWhatATokenIs) {
  EXPECT_EQ(tokens_of("3x'->.y", {}), "3x@1:1 '@1:3 -@1:4 >@1:5 .@1:6 y@1:7");
  EXPECT_EQ(tokens_of("3x'->.y", {.has_numbers = true, .begin_words = ".", .in_words = "'", .symbols = "->"}),
            "3@1:1 x'@1:2 ->@1:4 .y@1:6");
  EXPECT_EQ(tokens_of(">= >==", {.symbols = ">= ==", .apart = ">=="}), ">=@1:1 >@1:4 ==@1:5");
}

TEST(Scanner, TheTableSaysWhatACommentIs) {
  text::Language language{.comments = {{"--"}, "{-", "-}"}};
  EXPECT_EQ(tokens_of("{- {- -} a -- b\n{-1-} c", language), "a@1:10 c@2:7");
  language.comments.nests = true;
  language.comments.not_before = "1";
  EXPECT_EQ(tokens_of("{- {- -} a -} {-1", language), "{@1:15 -@1:16 1@1:17");
  EXPECT_EQ(tokens_of("a {- {- -}", language), "1:3: this comment is never closed");
}

TEST(Scanner, APieceKeepsItsPlaceInTheFile) {
  constexpr std::string_view kFile = "one\r\n\n  é two  \nthree";
  text::Scanner scanner(text::Cursor::whole(kFile).lines().at(2), text::kLines, kFile);
  scanner.expect("é");
  EXPECT_EQ(scanner.position(), (Position{3, 5}));
  EXPECT_EQ(scanner.offset(), kFile.find("two"));
  scanner.expect("TWO");
  EXPECT_EQ(scanner.last_end(), kFile.find("two") + 3);
  EXPECT_TRUE(scanner.at_end());
}

}  // namespace
}  // namespace taut::test
