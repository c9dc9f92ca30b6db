// How the timings of some points determine those of others: a union of zones over the inputs and then the outputs.
//
// A relation from points to the same points is a loop. Squaring it gives 2^k rounds for the price of k compositions.
// This is exact, since unions of zones are closed under composition: join two on their shared points, close, and
// project. Bozga, Iosif and Konečný study such powers in "Fast acceleration of ultimately periodic relations", 2010.
#pragma once

#include "dbm/federation.h"

namespace taut::dbm {

struct Relation {
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  Federation pieces{};

  static Relation identity(std::size_t points);

  friend bool operator==(const Relation&, const Relation&) = default;

  // Whether its bounds are small enough to be summed a few dozen times.
  [[nodiscard]] bool is_moderate() const;
  [[nodiscard]] Relation inverse() const;
  // This relation, and after it the other.
  [[nodiscard]] Relation then(const Relation& other, Control& control) const;

  // Adds to `result` what a zone over the inputs leads to. Any further points of the zone are carried along, and
  // follow the outputs in the result.
  void image(const Zone& zone, Federation& result, Control& control) const;
  [[nodiscard]] Federation image(const Federation& zones, Control& control) const;
};

// A relation with more pieces than this is not worth composing further.
inline constexpr std::size_t kMostPiecesToCompose = 24;
inline constexpr std::size_t kMostPowers = 56;

// The loop's powers 1, 2, 4, ..., for as long as they stay small, change, and are not empty.
class Powers {
 public:
  struct Iterate {
    std::uint64_t rounds = 0;
    Federation zones;
  };

  Powers(Relation loop, Control& control);

  // Nothing if the powers do not go that far.
  [[nodiscard]] std::optional<Federation> after(Federation zones, std::uint64_t rounds) const;
  // The most rounds, up to all that the powers span, after which the zones still pass the test. Fewer rounds should
  // pass it too; if not, the result still does.
  [[nodiscard]] Iterate furthest(const Federation& zones, const std::function<bool(const Federation&)>& test) const;
  // After 2, 4, 8, ... rounds while they pass the test, and then the furthest.
  [[nodiscard]] std::vector<Iterate> iterates(const Federation& zones,
                                              const std::function<bool(const Federation&)>& test) const;

 private:
  Control& control_;
  std::vector<Relation> powers_;
  bool is_settled_ = false;  // all further powers equal the last
};

// A zone, all of whose timings the loop reaches from `known`, and which goes on without end where `later`, one round
// after `earlier`, went beyond it. It lies within the guard, since `known` may lack all that does not.
//
// Widening only guesses the zone. The guess is kept if some difference is bounded below on its new timings, and each of
// these comes by one round from a timing of the zone in which that difference is less by a tick or more. Going back
// round by round must then end in `known`, so all of the zone is really reached.
std::optional<Zone> limit_of_loop(const Relation& loop, const Zone& earlier, const Zone& later, const Federation& known,
                                  const Zone& guard, Control& control);

}  // namespace taut::dbm
