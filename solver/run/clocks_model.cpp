// TRANSITIONAL
#include "run/kinds.h"

namespace taut::run {

Menu clocks_menu() { return {}; }
std::unique_ptr<Model> clocks_model(std::string_view, const text::Defines&) { throw InputError({}, "TRANSITIONAL"); }

}  // namespace taut::run
