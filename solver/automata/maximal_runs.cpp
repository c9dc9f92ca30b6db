#include "automata/maximal_runs.h"

#include "automata/successor.h"
#include "automata/zone_store.h"
#include "base/random.h"

namespace taut::automata {
namespace {

// One thread's depth-first search.
template <class Lane>
class Diver {
 public:
  enum class Outcome : std::uint8_t { none, found, given_up };

  Diver(const Condition& kept, const Tables& tables, ZoneStore<Lane>& finished, Control& control)
      : kept_(kept), tables_(tables), finished_(finished), control_(control), successor_(tables, &kept) {}

  // `order` 0 is that of the file.
  Outcome dive(const Values& state, const dbm::Zone& zone, std::size_t order, const std::function<bool()>& gives_up) {
    while (!path_.empty()) leave();
    entries_.clear();
    words_.clear();
    cells_.clear();
    Random random(order);
    successor_.enter(state, zone, [&] { push(0); });
    while (!entries_.empty()) {
      if (!path_.empty() && path_.back().entry + 1 == entries_.size()) {
        finish();
      } else if (finished_.includes(words_of(entries_.back()), cells_of(entries_.back()))) {
        entries_.pop_back();
      } else if (gives_up()) {
        return Outcome::given_up;
      } else if (open(order, random)) {
        return Outcome::found;
      }
    }
    return Outcome::none;
  }

  Tail tail;
  std::optional<evidence::StepFault> fault;

 private:
  static constexpr std::size_t kBuckets = 1 << 16;
  static constexpr std::uint32_t kNoFrame = UINT32_MAX;
  // A state and zone that is on the path, or waits for its turn.
  struct Entry {
    std::uint32_t mark;
    std::uint32_t cells;
    std::size_t first_word;
    std::size_t first_cell;
  };
  struct Frame {
    std::size_t entry;
    std::size_t words;  // in use before its successors were added
    std::size_t cells;
    std::uint32_t bucket;
    std::uint32_t earlier;  // the frame before it in that bucket
  };

  [[nodiscard]] const explore::StateWord* words_of(const Entry& entry) const { return &words_[entry.first_word]; }
  [[nodiscard]] std::span<const Lane> cells_of(const Entry& entry) const {
    return {&cells_[entry.first_cell], entry.cells};
  }

  void push(std::uint32_t mark) {
    const std::span<const Lane> cells = successor_.zone.cells();
    entries_.push_back({mark, static_cast<std::uint32_t>(cells.size()), words_.size(), cells_.size()});
    words_.resize(words_.size() + tables_.width());
    tables_.pack(successor_.next(), &words_[entries_.back().first_word]);
    cells_.insert(cells_.end(), cells.begin(), cells.end());
  }

  // Puts the last entry on the path. True if a maximal run ends there, or loops from there.
  bool open(std::size_t order, Random& random) {
    control_.check();
    const Entry entry = entries_.back();
    const auto bucket =
        static_cast<std::uint32_t>(explore::StateSet::hash(words_of(entry), tables_.width()) % kBuckets);
    path_.push_back({entries_.size() - 1, words_.size(), cells_.size(), bucket, latest_[bucket]});
    latest_[bucket] = path_.size() - 1;
    for (std::uint32_t frame = path_.back().earlier; frame != kNoFrame; frame = path_[frame].earlier) {
      const Entry& earlier = entries_[path_[frame].entry];
      if (std::equal(words_of(entry), words_of(entry) + tables_.width(), words_of(earlier)) &&
          dbm::ClockZone<Lane>::includes(cells_of(entry).data(), cells_of(earlier).data(), entry.cells))
        return keep_tail(path_.size() - 1 - frame);
    }
    successor_.load(words_of(entry), cells_of(entry).data());
    Conditions& conditions = successor_.conditions;
    if (conditions.may_end_at(successor_.state()) && !conditions.ending(kept_, successor_.inspect()).empty())
      return keep_tail(0);
    const auto met = successor_.for_each([&](const Transition& transition) { push(mark_of(transition)); });
    if (met) keep_first(fault, *met);
    const std::span successors = std::span(entries_).subspan(path_.back().entry + 1);
    if (order == 0) std::ranges::reverse(successors);
    for (std::size_t count = successors.size(); order > 1 && count > 1; --count)
      std::swap(successors[count - 1], successors[random.below(count)]);
    return false;
  }

  bool keep_tail(std::size_t loop) {
    tail = {{}, loop};
    for (const Frame& frame : std::span(path_).subspan(1)) tail.marks.push_back(entries_[frame.entry].mark);
    return true;
  }

  void leave() {
    latest_[path_.back().bucket] = path_.back().earlier;
    path_.pop_back();
  }

  void finish() {
    successor_.load(words_of(entries_.back()), cells_of(entries_.back()).data());
    finished_.add(words_of(entries_.back()), successor_.source, {}, {}, heap_);
    words_.resize(path_.back().words);
    cells_.resize(path_.back().cells);
    entries_.pop_back();
    leave();
  }

  const Condition& kept_;
  const Tables& tables_;
  ZoneStore<Lane>& finished_;
  Control& control_;
  Successor<Lane> successor_;
  ZoneStore<Lane>::Heap heap_;
  std::vector<Entry> entries_;
  std::vector<explore::StateWord> words_;
  std::vector<Lane> cells_;
  std::vector<Frame> path_;
  std::vector<std::uint32_t> latest_ = std::vector(kBuckets, kNoFrame);  // by bucket, the last frame in it
};

template <class Lane>
class Divers final : public MaximalRuns {
  using Outcome = Diver<Lane>::Outcome;

 public:
  Divers(const Condition& kept, const Tables& tables, Control& control)
      : kept_(kept), tables_(tables), control_(control), finished_(tables.width()), divers_(control.workers().size()) {}

  std::optional<Tail> from(const Values& state, const dbm::Zone& zone, unsigned slot) override {
    // A short search is not worth waking other threads for.
    constexpr std::size_t kOpenedAlone = 500;
    Workers& workers = control_.workers();
    std::optional<Tail> tail;
    std::size_t opened = 0;
    const auto wants_help = [&] { return ++opened > kOpenedAlone && workers.hungry(); };
    if (dive(state, zone, 0, slot, wants_help, tail) != Outcome::given_up) return tail;
    std::atomic<bool> is_over = false;
    workers.for_each(workers.allowed(), [&](std::size_t order) {
      try {
        dive(state, zone, order, workers.slot(), [&] { return is_over.load(std::memory_order_relaxed); }, tail);
      } catch (...) {
        is_over = true;
        throw;
      }
      is_over = true;
    });
    return tail;
  }

 private:
  Outcome dive(const Values& state, const dbm::Zone& zone, std::size_t order, unsigned slot,
               const std::function<bool()>& gives_up, std::optional<Tail>& tail) {
    if (!divers_[slot]) divers_[slot] = std::make_unique<Diver<Lane>>(kept_, tables_, finished_, control_);
    Diver<Lane>& diver = *divers_[slot];
    std::uint64_t opened = 0;
    const Outcome outcome = diver.dive(state, zone, order, [&] { return ++opened, gives_up(); });
    if (opened > 0) control_.count({.states = opened});
    if (outcome != Outcome::found && !diver.fault) return outcome;
    const std::scoped_lock lock(mutex_);
    if (diver.fault) keep_first(fault, *diver.fault);
    if (outcome == Outcome::found) tail = diver.tail;
    return outcome;
  }

  const Condition& kept_;
  const Tables& tables_;
  Control& control_;
  ZoneStore<Lane> finished_;
  std::vector<std::unique_ptr<Diver<Lane>>> divers_;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<MaximalRuns> MaximalRuns::keeping(const Condition& kept, const Tables& tables, Control& control) {
  return with_lanes(tables, [&]<class Lane>(Lane /*lane*/) -> std::unique_ptr<MaximalRuns> {
    return std::make_unique<Divers<Lane>>(kept, tables, control);
  });
}

}  // namespace taut::automata
