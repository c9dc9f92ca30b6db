// One file, read and ready for questions, whatever its format.
#pragma once

#include <filesystem>
#include <memory>

#include "base/answer.h"
#include "formats/constants.h"
#include "tcsp/settings.h"

namespace taut {

class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  [[nodiscard]] virtual std::vector<std::string> properties() const { return {"consistent"}; }
  // Those that are checked when none is named.
  [[nodiscard]] virtual std::vector<std::string> usual_properties() const { return properties(); }
  [[nodiscard]] virtual std::vector<Remark> warnings() const = 0;
  [[nodiscard]] virtual const std::vector<Written>& written() const = 0;
  [[nodiscard]] virtual const Bounds& bounds() const = 0;

  // These may throw Undecided.
  virtual Answer check(std::string_view property, const Settings& settings, Control& control) const = 0;
  virtual Tightening tighten(const Settings& settings, Control& control) const = 0;
  // An SMT-LIB script with one `check-sat` for each network or chart. Throws InputError if there is no such script.
  [[nodiscard]] virtual std::string exported() const = 0;
};

// Whether Taut reads files with this suffix, in any case.
bool has_known_format(const std::filesystem::path& name);

// The format is a suffix without the dot; if it is empty, that of the name. The text must outlive the model.
// Throws InputError.
std::unique_ptr<Model> read_model(const std::filesystem::path& name, std::string_view text, std::string_view format,
                                  const Defines& defines);

}  // namespace taut
