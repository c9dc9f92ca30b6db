// One file, read and ready for questions, whatever its format.
#pragma once

#include <filesystem>
#include <memory>

#include "draw/picture.h"
#include "explain/observer.h"
#include "text/constants.h"
#include "write/report.h"

namespace taut::run {

struct Job;

// What a kind of file does not offer throws InputError. Any question may throw Undecided.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  // One that takes an argument has a word for that after a space.
  [[nodiscard]] virtual std::vector<std::string> properties() const = 0;
  // Those that are checked when none is named.
  [[nodiscard]] virtual std::vector<std::string> usual_properties() const { return properties(); }
  [[nodiscard]] virtual bool has_assertions() const { return false; }
  // Besides the default.
  [[nodiscard]] virtual std::vector<tcsp::Method> methods() const {
    return {tcsp::Method::backtracking, tcsp::Method::path_consistency, tcsp::Method::paths};
  }
  [[nodiscard]] virtual std::vector<Remark> warnings() const = 0;
  // What every report says of the file's size.
  [[nodiscard]] virtual std::map<std::string, std::string> counts() const { return {}; }
  virtual evidence::Answer check(std::string_view property, const explain::Settings& settings,
                                 Control& control) const = 0;
  // The commands that only some kinds of file have.
  virtual evidence::Answer act(const Job& job, write::Report& report) const;

  // The file's sets of times, if it has such.
  [[nodiscard]] virtual std::optional<tcsp::Naming> sets() const { return std::nullopt; }
  virtual evidence::Tightening tighten(const explain::Settings& settings, Control& control) const;
  // Values within which the sets keep every race, where those are quick to find.
  virtual std::optional<std::vector<IntervalSet>> causal_values(const explain::Settings& /*settings*/,
                                                                Control& /*control*/) const {
    return std::nullopt;
  }
  // Of the values of the constraints.
  virtual std::unique_ptr<explain::Observer> observer(const explain::Settings& settings, Control& control) const;

  // An SMT-LIB script with one `check-sat` for each network or chart.
  [[nodiscard]] virtual std::string exported() const;
  // With what the report has found marked in it.
  [[nodiscard]] virtual std::string picture(const write::Report& report, const draw::PictureOptions& options) const;
};

// Whether Taut reads files with this suffix, in any case.
bool has_known_format(const std::filesystem::path& name);

// The format is a suffix without the dot; if it is empty, that of the name. The text must outlive the model.
// Throws InputError.
std::unique_ptr<Model> read_model(const std::filesystem::path& name, std::string_view text, std::string_view format,
                                  const text::Defines& defines);

}  // namespace taut::run
