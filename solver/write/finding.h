// Evidence and answers in words, as text and JSON have them. Times are exact decimal text.
#pragma once

#include <map>
#include <string>

#include "evidence/answer.h"

namespace taut::write {

struct Moment {
  std::string name;
  Position position;
  std::string time;
};

// One piece of evidence.
struct Finding {
  // Whether pictures show it, and in red. It is not stored.
  enum class Role : std::uint8_t {
    remark,
    witness,  // only shows that something exists
    result,   // of something that holds
    fault,    // if its property fails
  };

  std::string kind;
  std::string message;
  std::string path{};            // through a graph, such as "A (B C)×12 D"
  std::vector<Remark> places{};  // what the message is about
  std::vector<Moment> schedule{};
  std::optional<bool> irreducible{};              // of a conflict: whether each member was shown to be needed
  std::string sum{};                              // of bounds, as people would write it down
  std::map<std::string, std::string> figures{};   // exact times, such as "margin"
  std::vector<std::string> trace{};               // steps without times
  std::vector<std::vector<std::string>> steps{};  // the logical clocks that tick in each
  Role role = Role::fault;
  bool is_brief = false;  // text leaves its schedule out, unless all is asked for
};

struct Answer {
  Verdict verdict = Verdict::holds;
  // Of `unknown`: for people, for scripts, and the name of the limit of size that was passed.
  std::string reason{};
  std::string cause{};
  std::string limit{};
  std::vector<Finding> evidence{};
  std::string summary{};  // of the requirements: how many, and the least margin
  Position position{};    // of the reason
  bool is_verified = false;

  static Answer unknown(const Reason& reason);

  // Takes in the verdict and the reason, but not the evidence, of another part of the same file.
  void include(const Answer& part);
};

// One finding for each piece of evidence, in the same order.
template <class Evidence, class Describe>
Answer describe_each(const evidence::Answer<Evidence>& answer, Describe describe) {
  TAUT_ASSERT(answer.reason.has_value() == (answer.verdict == Verdict::unknown));
  Answer words = answer.reason ? Answer::unknown(*answer.reason) : Answer{answer.verdict};
  for (const Evidence& own : answer.evidence) words.evidence.push_back(describe(own));
  words.is_verified = answer.is_verified;
  return words;
}

}  // namespace taut::write
