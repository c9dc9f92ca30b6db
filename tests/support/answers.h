// Short ways to ask Taut about a text, within the test's process.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "run/run.h"

namespace taut::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

using Strings = std::vector<std::string>;

// Unless the request names a format, the text's keywords tell it, and one without any is a network.
write::Report ask(std::string_view text, run::Request request = {});
write::Report tightened(std::string_view text, run::Request request = {});
write::Answer answer_to(std::string_view text, const std::string& property, run::Request request = {});
Verdict verdict_on(std::string_view text, const std::string& property = "consistent");

Strings values_in(const write::Report& report);
// The test fails unless the result is exact.
Strings tight(std::string_view text, run::Request request = {});
// "line:column: cause", or "accepted".
std::string refusal_of(std::string_view text);
std::vector<unsigned> lines_of(const write::Finding& evidence);

// How many seeds a random test takes: TAUT_TEST_SEEDS, if that is set.
std::uint64_t seeds(std::uint64_t usual);

run::Request on_threads(unsigned threads);
run::Request by_method(std::string method);

}  // namespace taut::test

namespace taut {

inline std::ostream& operator<<(std::ostream& stream, Verdict verdict) { return stream << to_string(verdict); }

}  // namespace taut
