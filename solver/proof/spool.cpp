#include "proof/spool.h"

#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "base/reason.h"

namespace taut::proof {
namespace {

void require_room_for_proof(bool has_worked) {
  if (!has_worked) throw Undecided(Reason{Doubt::no_room_for_proof, {}, std::generic_category().message(errno)});
}

}  // namespace

void Spool::spill() {
  if (!file_) {
    // `tmpfile` would ignore TMPDIR, by which clusters name the disk that has room.
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error) throw Undecided(Reason{Doubt::no_room_for_proof, {}, error.message()});
    std::string name = folder / "taut-proof-XXXXXX";
    const int descriptor = mkstemp(name.data());
    require_room_for_proof(descriptor >= 0);
    unlink(name.c_str());
    file_.reset(fdopen(descriptor, "w+"));
    require_room_for_proof(file_ != nullptr);
  }
  require_room_for_proof(std::fwrite(text_.data(), 1, text_.size(), file_.get()) == text_.size());
  text_.clear();
}

std::string Spool::take() {
  if (file_) {
    if (!std::exchange(is_rewound_, true)) require_room_for_proof(std::fseek(file_.get(), 0, SEEK_SET) == 0);
    std::string piece(kHeld, '\0');
    piece.resize(std::fread(piece.data(), 1, piece.size(), file_.get()));
    require_room_for_proof(std::ferror(file_.get()) == 0);
    if (std::feof(file_.get()) != 0) file_.reset();
    if (!piece.empty()) return piece;
  }
  return std::exchange(text_, {});
}

}  // namespace taut::proof
