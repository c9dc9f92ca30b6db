// The findings of many files as one log in SARIF 2.1.0, which code scanning services show beside the lines.
#pragma once

#include "write/diagnoses.h"

namespace taut::write {

class SarifLog {
 public:
  void add(const Report& report);
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::pair<std::string, Diagnosis>> results_;  // with the address of the file
};

}  // namespace taut::write
