// What one part of a split problem adds to the proof of the whole: the steps under each of its cubes.
//
// The file has the lines of a proof up to its `claim`. Then each cube has one line, which is `solved` or `refuted`, the
// number of bytes of its steps, and each of its conditions behind a `;`. The steps follow. The last line is `done`.
#pragma once

#include <filesystem>

#include "proof/text.h"
#include "read/part.h"

namespace taut::run {

class PartProof {
 public:
  static constexpr std::string_view kFolder = "steps";  // within that of a batch's results

  explicit PartProof(const read::Part& part);

  // The same in every batch.
  static std::string file_name(const read::Origin& origin);

  // The conditions are spelled as they follow `case`.
  void add_cube(std::span<const std::string> conditions, bool is_solved, proof::Log& log);
  void write(const std::filesystem::path& folder);

 private:
  std::string name_;
  proof::Text text_;
};

}  // namespace taut::run
