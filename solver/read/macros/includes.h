// Finds and reads the files that a PlantUML diagram includes. Nothing is ever fetched.
#pragma once

#include "read/macros/macros.h"

namespace taut::read::macros {

class Includes {
 public:
  struct Included {
    File file;
    std::vector<sequence::PlantUmlSource> diagrams;
  };

  explicit Includes(sequence::Builder& builder);

  [[nodiscard]] const File& own() const { return own_; }
  // The name counts from the folder of `from`. Each file is read once. Throws InputError, at `position`.
  Included& find(std::string_view name, const File& from, Position position);

 private:
  void require_harmless(const std::filesystem::path& real, Position position) const;

  sequence::Builder& builder_;
  File own_;
  std::map<std::filesystem::path, Included> files_;
};

// The lines that `file!part` means: a diagram by its number or its `id`, or with `!includesub`, the parts of that name.
std::vector<Lines> parts_of(const Includes::Included& included, std::string_view part, bool is_sub, Position position);

}  // namespace taut::read::macros
