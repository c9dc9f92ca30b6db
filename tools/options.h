// The command line, parsed.
#pragma once

#include <variant>

#include "generators/generators.h"
#include "suites.h"

namespace taut::command {

struct Analysis {
  std::vector<std::string> files;
  run::Request request;
  bool json = false;
  write::TextOptions text;

  // A script or a picture, in place of a report.
  [[nodiscard]] bool prints_product() const {
    return request.action == run::Action::export_smtlib || request.action == run::Action::draw ||
           request.action == run::Action::project;
  }
};

struct Generation {
  const generators::Family* family = nullptr;  // none for a suite
  generators::Recipe recipe;
  std::size_t count = 0;
  std::optional<std::filesystem::path> out;

  [[nodiscard]] generators::SuiteMember member(std::size_t index) const;
};

struct SmtSolving {
  std::string file;  // empty for standard input
  Resources resources;
};

// An exit status, when all that was to do has been done: help, the version, or a complaint about usage.
using Command = std::variant<int, Analysis, Generation, SmtSolving, Batching, Reporting>;

// Throws InputError if an output would overwrite a file that must stay.
Command parse_command_line(int count, char** arguments);

}  // namespace taut::command
