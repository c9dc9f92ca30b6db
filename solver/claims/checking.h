// Checks a proof against a file. This reads the file anew, and uses nothing that a solver has found but the proof.
#pragma once

#include <filesystem>

#include "verify/lines.h"
#include "write/report.h"

namespace taut::claims {

inline constexpr std::string_view kFirstLine = "taut-proof 1";

// A proof says nothing of graphs. A caller that has checked those itself may have the sections of the charts beside
// them checked, which then prove no claim.
enum class Graphs : std::uint8_t { rejected, passed_over };

// The report has the properties that are proved, or the values and verdict of `tighten`, and the defines as its
// options. Throws verify::Rejection for the proof, InputError for the file, and Undecided.
write::Report check_proof(const std::filesystem::path& name, std::string_view text, std::istream& proof,
                          Control& control, Graphs graphs = Graphs::rejected);

}  // namespace taut::claims
