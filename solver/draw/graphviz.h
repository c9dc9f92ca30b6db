// Graphs, laid out by Graphviz's `dot`.
#pragma once

#include "base/control.h"
#include "draw/canvas.h"
#include "draw/options.h"

namespace taut::draw {

// These options, for a picture that begins now and ends at the run's limits. It gets a second in any case, so that a
// search that ended at a limit can still be shown.
PictureOptions within_limits(PictureOptions options, const Control& control);

class DotGraph {
 public:
  // Labels have their lines apart by '\n'. `attributes` is the program's own text, such as "shape=circle".
  void node(std::size_t id, std::string_view label, Ink ink = Ink::plain, std::string_view attributes = {});
  void arc(std::size_t from, std::size_t to, std::string_view label = {}, Ink ink = Ink::plain,
           std::string_view attributes = {});

  // Has the key say what this ink means for a label.
  void explain(Ink ink) {
    if (const std::optional<Sign> sign = sign_of(ink)) signs_.insert(*sign);
  }

  [[nodiscard]] std::string source() const;
  // Throws InputError if the graph is too large to read, or `dot` is missing, and whatever `check_limits` throws.
  [[nodiscard]] Panel panel(const PictureOptions& options) const;

 private:
  void add(std::string_view subject, std::string_view label, Ink ink, std::string_view attributes);

  std::string body_;
  std::set<Sign> signs_;
  std::size_t items_ = 0;
};

}  // namespace taut::draw
