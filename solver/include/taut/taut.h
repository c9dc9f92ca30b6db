// Taut's library: load or build a problem, and check or tighten it.
//
// Times are exact decimal text, and sets of times are spelled as in files: "[1,2]+(5,inf)". Bad input gives a result
// with the verdict `refused`, and any other mishap `unknown`. Any number of threads may ask at once, also about one
// problem. Later versions only add: members at the end of a struct, and functions.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "taut/verdict.h"

namespace taut::inline v1 {

struct Options {
  unsigned threads = 0;  // 0: the cores that this process may use
  std::optional<std::chrono::milliseconds> time_limit{};
  std::optional<std::uint64_t> memory_limit{};  // resident bytes of the whole process
  std::stop_token cancel{};
  std::map<std::string, std::string> constants{};  // as `--define` gives them; one that is not mentioned is refused
  std::optional<std::uint32_t> capacity{};         // of the queues between machines
};

// Lines and columns count from 1, and line 0 stands for the whole problem.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string text;
};

struct Result {
  struct Evidence {
    std::string property;  // empty after `tighten`
    std::string kind;      // such as "schedule" or "conflict"
    std::string message;
    std::string path;
    std::vector<Place> places;
    std::vector<std::pair<std::string, std::string>> schedule;  // events and their times, earliest first
    std::string sum{};
    std::map<std::string, std::string> figures{};   // such as "miss", "worst" and "margin"
    std::vector<std::string> trace{};               // steps without times
    std::vector<std::vector<std::string>> steps{};  // the logical clocks that tick in each
  };
  struct Constraint {
    Place place;
    std::string given;
    std::string tight;  // with `unknown`, a superset
  };

  Verdict verdict = Verdict::unknown;
  Place reason;  // of `refused` and `unknown`
  std::vector<Place> warnings;
  std::map<std::string, Verdict> properties;
  std::vector<Evidence> evidence;
  std::vector<Constraint> constraints;  // after `tighten`, in the order of the source
  std::string text;                     // as the command prints it
  std::string json;
  bool in_seconds = false;  // the problem has units
  std::string summary{};    // what was proved of the requirements: how many, and the least margin
};

class Problem {
 public:
  // A network without constraints.
  Problem() = default;
  // The file is read now, and its suffix gives its format.
  static Problem load(const std::filesystem::path& path);
  // The format is a file's suffix, such as "mpr" or "tcsp".
  static Problem parse(std::string text, std::string_view format);

  // Each adds one line to a network, about `later - earlier`. They throw std::invalid_argument if the problem is no
  // network, a name is not letters, digits and `_`, or `set` is no set of plain numbers.
  Problem& constrain(std::string_view later, std::string_view earlier, std::string_view set);
  Problem& measure(std::string_view later, std::string_view earlier);

  // Without properties, the usual ones for this kind of problem. Some take words, as "never cs1,cs2" does.
  [[nodiscard]] Result check(const Options& options = {}, std::vector<std::string> properties = {}) const;
  [[nodiscard]] Result tighten(const Options& options = {}) const;

 private:
  Problem& add_line(std::string_view later, std::string_view earlier, const std::string& line);

  std::filesystem::path name_ = "problem.tcsp";
  std::string text_;
  std::string read_error_;
};

// Such as "0.2.0".
std::string_view version();

}  // namespace taut::inline v1
