// From a caller's options to a request, by the tables of commands and options that the command line uses. A new row
// there is offered here too, unless it only concerns the terminal.
#pragma once

#include <atomic>

#include "run/options.h"
#include "taut/taut.h"

namespace taut::inline v1::api {

// One of the commands that are about a file. Throws InputError.
run::Action action_named(std::string_view name);

// The request points into it, to learn of cancelling, so it must outlive the work and cannot move.
class Question {
 public:
  // Throws InputError.
  Question(run::Action action, const Options& options, std::vector<std::string> properties = {});

  // Throws InputError if an argument is for another kind of file, or would have this file written over.
  void require_fit_for(const std::filesystem::path& file) const;

  [[nodiscard]] const run::Request& request() const { return request_; }
  [[nodiscard]] write::TextOptions text_options() const;

 private:
  void take_members(const Options& options);
  void take_arguments(const std::vector<Argument>& arguments);
  // Null if it is not given.
  [[nodiscard]] const run::GivenOption* given(std::string_view name) const;

  run::Request request_;
  run::GivenOptions given_;
  std::atomic<bool> is_cancelled_ = false;
  std::stop_callback<std::function<void()>> on_cancel_;
};

}  // namespace taut::inline v1::api
