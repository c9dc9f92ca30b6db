#include "batch/revisions.h"

#include <fmt/format.h>

#include "batch/suite.h"
#include "run/formats.h"
#include "write/file_error.h"

namespace taut::batch {
namespace {

bool is_folder_of_revision(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) throw write::FileError(path, InputError({}, "cannot read the file or folder: " + error.message()));
  return std::filesystem::is_directory(status);
}

// The folder that `batch` wrote is easily taken for a revision.
void require_no_results(const std::string& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".plan" && entry.path().filename().string().starts_with("shard-"))
      throw write::FileError(
          folder, InputError({}, "this folder holds results; `taut report NEW --against OLD` compares those"));
  }
}

std::vector<Change> changes_in(const RevisedFile& file) {
  if (file.before && file.now) return changes_between(*file.before, *file.now);
  std::vector<Change> changes = file.now ? changes_of_new(*file.now) : changes_of_vanished(*file.before);
  if (file.now) {
    const Verdict verdict = file.now->answer.verdict;
    changes.insert(changes.begin(), {"added", fmt::format("new → {}", to_string(verdict)), verdict != Verdict::holds});
  } else {
    changes.insert(changes.begin(), {"removed", fmt::format("{} → gone", to_string(file.before->answer.verdict))});
  }
  return changes;
}

}  // namespace

Verdict RevisedFile::status() const {
  Verdict status = changes.empty() ? Verdict::holds : Verdict::fails;
  for (const std::optional<write::Report>* side : {&before, &now}) {
    if (*side && (*side)->answer.verdict != Verdict::fails) status = worse(status, (*side)->answer.verdict);
    if (!*side) continue;
    // A file that fails may still have a property that is undecided.
    for (const write::Report::Property& property : (*side)->properties) {
      if (property.answer.verdict == Verdict::unknown) status = worse(status, Verdict::unknown);
    }
  }
  return status;
}

Revisions::Revisions(const std::string& older, const std::string& newer, run::Request request)
    : request_(std::move(request)), has_folders_(is_folder_of_revision(older)) {
  if (has_folders_ != is_folder_of_revision(newer)) {
    throw write::FileError(has_folders_ ? older : newer,
                           InputError({}, fmt::format("this is a folder, but {} is a file; give two of one kind",
                                                      has_folders_ ? newer : older)));
  }
  if (has_folders_) {
    add_folder(older, 0);
    add_folder(newer, 1);
    if (pairs_.empty()) throw write::FileError(newer, InputError({}, "there is no problem in it, nor in " + older));
    return;
  }
  files_ = {older, newer};
  pairs_[newer] = {0, 1};
  // A pipe from `git show`, or a backup such as `call.mmd.orig`, is in the format of the other file.
  const bool knows_older = run::find_format(older) != nullptr;
  if (request_.format.empty() && knows_older != (run::find_format(newer) != nullptr))
    request_.format = std::filesystem::path(knows_older ? older : newer).extension().string().substr(1);
}

void Revisions::add_folder(const std::string& folder, std::size_t side) try {
  const Suite suite({&folder, 1}, {}, {});
  for (std::size_t index = 0; index < suite.size(); ++index) {
    pairs_[std::string(suite[index].below_root)][side] = files_.size();
    files_.emplace_back(suite[index].file);
  }
} catch (const write::FileError&) {
  // A folder without options is refused only for having no problem, and one revision may well have none.
  require_no_results(folder);
}

void Revisions::compare(const std::function<void(const RevisedFile&)>& visit) const {
  const run::FileGroup group(files_, request_);
  const auto solve = [&](std::optional<std::size_t> index) {
    return index ? std::optional(group.run(*index, request_)) : std::nullopt;
  };
  for (const auto& [name, sides] : pairs_) {
    RevisedFile file{write::with_bytes_spelled(name), solve(sides[0]), solve(sides[1])};
    if (request_.resources.interrupt != nullptr && *request_.resources.interrupt) return;
    const auto has_problem = [](const std::optional<write::Report>& side) { return side && !side->has_no_problem; };
    // Only a file that was named is refused for having no sequence diagram in either revision.
    if (!has_problem(file.before) && !has_problem(file.now) && has_folders_) continue;
    if (has_problem(file.before) != has_problem(file.now)) (has_problem(file.now) ? file.before : file.now).reset();
    file.changes = changes_in(file);
    visit(file);
  }
}

}  // namespace taut::batch
