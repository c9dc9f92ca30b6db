// What the models share in carrying out `minimize` and `maximize`.
#pragma once

#include "evidence/extremes.h"
#include "run/checking.h"

namespace taut::run {

// The two names of `to - from`. If the text is one name, the second is empty. Throws InputError.
std::pair<std::string, std::string> names_in_difference(std::string_view text,
                                                        const std::function<bool(std::string_view)>& is_known);

// Keeps the report, the request's output and its listener up to date while a search goes on.
class ExtremeReport {
 public:
  ExtremeReport(const Job& job, write::Report& report, std::string name)
      : job_(job), report_(report), name_(std::move(name)) {}

  void improve(const evidence::Extreme& extreme, write::Finding witness);
  // `doubt` is what ended the search, if anything did.
  void finish(const evidence::Extreme& extreme, const std::optional<Reason>& doubt);

 private:
  void keep_output() const;

  const Job& job_;
  write::Report& report_;
  std::string name_;
};

}  // namespace taut::run
