// `taut smt`, on a script in memory.
#include "run/smtlib.h"

#include <sstream>

#include "api/question.h"

namespace taut::inline v1 {

Transcript answer_smtlib(std::string script, const Options& options) {
  if (!options.constants.empty() || options.capacity)
    throw std::invalid_argument("a script has no constants to define, and no capacity");
  std::optional<api::Question> question;
  try {
    question.emplace(run::Action("smt"), options);
  } catch (const InputError& error) {
    throw std::invalid_argument(error.what());
  }
  const auto into = [](std::vector<std::string>& lines) {
    return [&lines](std::string_view line) { lines.emplace_back(line.substr(0, line.size() - 1)); };
  };
  Transcript transcript;
  std::stringbuf input(std::move(script), std::ios::in);
  run::hold_smtlib_dialogue(input,
                            {into(transcript.responses), into(transcript.remarks), question->request().resources});
  return transcript;
}

}  // namespace taut::inline v1
