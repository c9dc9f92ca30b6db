// Graphs, laid out by Graphviz's `dot`.
#pragma once

#include "formats/pictures/canvas.h"

namespace taut {

class DotGraph {
 public:
  // Labels have their lines apart by '\n'. `attributes` is the program's own text, such as "shape=circle".
  void node(std::size_t id, std::string_view label, Ink ink = Ink::plain, std::string_view attributes = {});
  void arc(std::size_t from, std::size_t to, std::string_view label = {}, Ink ink = Ink::plain,
           std::string_view attributes = {});

  [[nodiscard]] std::string source() const;
  // Throws InputError if the graph is too large to read, or `dot` is missing.
  [[nodiscard]] Panel panel() const;

 private:
  void add(std::string_view subject, std::string_view label, Ink ink, std::string_view attributes);

  std::string body_;
  std::size_t items_ = 0;
};

}  // namespace taut
