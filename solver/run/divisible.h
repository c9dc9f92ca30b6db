// The problem of a part, read: its share can be solved, or be divided further. A whole file is the part that has all.
#pragma once

#include "run/part_proof.h"
#include "run/request.h"
#include "search/cubes.h"

namespace taut::run {

class Divisible {
 public:
  struct Piece {
    read::Share::Cube conditions;
    std::size_t open;  // as in search::Cube
  };

  Divisible() = default;
  Divisible(const Divisible&) = delete;
  Divisible& operator=(const Divisible&) = delete;
  virtual ~Divisible() = default;

  [[nodiscard]] virtual std::vector<Remark> warnings() const = 0;
  [[nodiscard]] virtual bool has_requirements() const { return false; }
  [[nodiscard]] virtual Scale scale() const { return {}; }

  // Fills in the report as `check` or `tighten` would, if the share's solutions were all that there are. Values outside
  // the share's ranges stay as they are given. The proof may be null.
  virtual void solve(write::Report& report, PartProof* proof) = 0;

  // Further conditions for one of the share's cubes. If that has a solution, so has one of the pieces, and in
  // tightening they have all of its solutions.
  virtual std::vector<Piece> divide(const read::Share::Cube& cube, search::CubeCount count) = 0;
  // The share's ranges in at most so many lots. None where cubes divide the work better.
  virtual std::vector<std::vector<read::Range>> deal_ranges(std::size_t /*lots*/) { return {}; }

 protected:
  // A part is JSON, which would spell other names alike.
  static bool is_spellable(std::string_view name) { return write::as_utf8(name) == name; }
};

// The part and the control must outlive the result. Both throw InputError and Undecided.
std::unique_ptr<Divisible> divisible_network(const read::Part& part, Control& control);
std::unique_ptr<Divisible> divisible_script(const read::Part& part, Control& control);

inline std::unique_ptr<Divisible> divisible(const read::Part& part, Control& control) {
  return part.is_script ? divisible_script(part, control) : divisible_network(part, control);
}

}  // namespace taut::run
