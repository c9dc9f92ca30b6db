// Each language with expressions reads them up to the limit, and refuses deeper ones before the stack ends.
#include "base/limits.h"
#include "read/cspm.h"
#include "read/lc.h"
#include "read/tck.h"
#include "read/tcsp.h"
#include "support/answers.h"

namespace taut::test {
namespace {

struct NestingForm {
  void (*read)(const std::string& expression);
  std::string_view before;
  std::string_view innermost;
  std::string_view behind;

  [[nodiscard]] std::string refusal_at(std::size_t depth) const try {
    std::string expression;
    for (std::size_t level = 0; level < depth; ++level) expression += before;
    expression += innermost;
    for (std::size_t level = 0; level < depth; ++level) expression += behind;
    read(expression);
    return "accepted";
  } catch (const InputError& error) {
    return error.what();
  }
};

void read_as_time(const std::string& expression) { read::read_tcsp("b - a in [" + expression + "]"); }
void read_as_process(const std::string& expression) { read::read_cspm("channel a\nP = " + expression); }
void read_as_clock(const std::string& expression) {
  read::read_lc("Specification s { Clock a [ Let b be " + expression + " ] }");
}
void read_as_formula(const std::string& expression) {
  read::read_ltl(expression, read::read_lc("Specification s { Clock a }"));
}
void read_as_attribute(const std::string& attribute) {
  read::read_tck("system:s\nevent:e\nclock:1:x\nint:1:0:1:0:i\nprocess:P\nlocation:P:l{initial:}\nedge:P:l:l:e{" +
                 attribute + "}");
}
void read_as_guard(const std::string& expression) { read_as_attribute("provided:" + expression); }
void read_as_update(const std::string& statements) { read_as_attribute("do:" + statements); }

TEST(Nesting, AllExpressionsShareOneLimit) {
  constexpr const Limit& kDeepest = limit("expression-nesting");
  for (const NestingForm& form : std::initializer_list<NestingForm>{{read_as_time, "0+1*(", "1", ")"},
                                                                    {read_as_time, "-", "1", ""},
                                                                    {read_as_guard, "i && i < (", "i", ")"},
                                                                    {read_as_guard, "!", "i", ""},
                                                                    {read_as_update, "if i then ", "nop", " end"},
                                                                    {read_as_process, "a -> ", "P", ""},
                                                                    {read_as_process, "{", "1", "}"},
                                                                    {read_as_process, "let x = ", "1", " within x"},
                                                                    {read_as_clock, "a + (", "a", ")"},
                                                                    {read_as_formula, "G ", "a", ""},
                                                                    {read_as_formula, "(", "a", ")"}}) {
    EXPECT_EQ(form.refusal_at(kDeepest.most - 1), "accepted") << form.before;
    EXPECT_THAT(form.refusal_at(kDeepest.most), HasSubstr(kDeepest.message())) << form.before;
  }
}

TEST(Nesting, ARowCountsOnlyWhereItMakesATree) {
  for (const NestingForm& form :
       {NestingForm{read_as_time, "1+", "1", ""}, NestingForm{read_as_guard, "x<1 && ", "i", ""},
        NestingForm{read_as_process, "P [] ", "P", ""}})
    EXPECT_EQ(form.refusal_at(5000), "accepted") << form.before;
  for (const NestingForm& form :
       {NestingForm{read_as_guard, "i && ", "i", ""}, NestingForm{read_as_process, "P ; ", "P", ""}})
    EXPECT_EQ(form.refusal_at(5000), limit("expression-height").message()) << form.before;
}

TEST(Nesting, RowsInBracketsAddUp) {
  std::string row;
  for (int count = 0; count < 400; ++count) row += "+1";
  EXPECT_EQ((NestingForm{read_as_process, "(", "1", row + ")"}.refusal_at(100)), limit("expression-height").message());
}

}  // namespace
}  // namespace taut::test
