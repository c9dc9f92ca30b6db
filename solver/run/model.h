// One file, read and ready for questions, whatever its format.
#pragma once

#include <memory>

#include "base/answer.h"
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
};

// The format is a file's suffix without the dot, in any case. Throws InputError.
std::unique_ptr<Model> read_model(std::string_view text, std::string_view format);

}  // namespace taut
