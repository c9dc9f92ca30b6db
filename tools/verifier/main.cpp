// `taut-verify PROBLEM PROOF`: prints the answer that the proof shows, or names its first bad step.
#include <fmt/format.h>

#include <fstream>
#include <iostream>

#include "claims/checking.h"
#include "heap.h"
#include "text/files.h"
#include "write/reasons.h"

namespace taut::verifier {
namespace {

constexpr std::string_view kUsage =
    "Usage: taut-verify PROBLEM PROOF\n\n"
    "Checks a proof that `taut check --proof` or `taut tighten --proof` has written, and prints what it proves.\n"
    "The proof may be - for standard input.\n\n"
    "Exit status: 0 if the answer is proved, also if that is `fails`; 1 if the proof is rejected; 2 if a file\n"
    "cannot be read.\n";
constexpr int kRejected = 1;
constexpr int kUnreadable = 2;

int complain(std::string_view file, Position position, std::string_view what, int status) {
  const std::string place = position.line == 0 ? "" : fmt::format(":{}:{}", position.line, position.column);
  std::cerr << write::printable(fmt::format("{}{}: error: {}", file, place, what)) << '\n';
  return status;
}

void show(const write::Report& proved) {
  if (!proved.options.empty()) std::cout << write::printable("with " + proved.options) << '\n';
  for (const auto& [name, answer] : proved.properties)
    std::cout << write::printable(fmt::format("{}: {}: {}, verified", proved.file, name, to_string(answer.verdict)))
              << '\n';
  if (proved.constraints) std::cout << write::to_text(proved, {.whole = true});
}

int verify_files(const std::string& problem, const std::string& proof) {
  std::ifstream file;
  if (proof != "-") file.open(proof, std::ios::binary);
  std::istream& steps = proof == "-" ? std::cin : file;
  if (steps.peek(); steps.bad() || (proof != "-" && !file.is_open()))
    return complain(proof, {}, "cannot read the file: " + text::last_error(), kUnreadable);
  try {
    Resources resources{.threads = 1};
    std::error_code no_size;
    const std::uintmax_t bytes = std::filesystem::file_size(problem, no_size);
    command::plan_memory(resources, no_size ? 0 : bytes);
    Control control(resources);
    show(claims::check_proof(problem, text::read_file(problem), steps, control));
    return 0;
  } catch (const verify::Rejection& rejection) {
    std::cerr << write::printable(fmt::format("{}:{}: rejected: {}", proof, rejection.line, rejection.what())) << '\n';
    return kRejected;
  } catch (const InputError& error) {
    return complain(problem, error.position, error.what(), kUnreadable);
  } catch (const Undecided& undecided) {
    return complain(problem, {}, write::words_of(undecided.reason), kUnreadable);
  }
}

}  // namespace
}  // namespace taut::verifier

int main(int count, char** arguments) try {
  std::ios::sync_with_stdio(false);
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() == 1 && (words[0] == "--help" || words[0] == "-h" || words[0] == "--version")) {
    std::cout << (words[0] == "--version" ? "taut-verify " TAUT_VERSION "\n" : taut::verifier::kUsage);
    return 0;
  }
  if (words.size() == 2) return taut::verifier::verify_files(words[0], words[1]);
  std::cerr << taut::verifier::kUsage;
  return taut::verifier::kUnreadable;
} catch (const std::exception& error) {
  return taut::verifier::complain("taut-verify", {}, error.what(), taut::verifier::kUnreadable);
}
