// TRANSITIONAL
#include "run/kinds.h"

namespace taut::run {

Menu machines_menu() { return {}; }
std::unique_ptr<Model> machines_model(std::string_view, const text::Defines&) { throw InputError({}, "TRANSITIONAL"); }

}  // namespace taut::run
