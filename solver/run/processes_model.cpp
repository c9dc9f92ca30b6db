// TRANSITIONAL
#include "run/kinds.h"

namespace taut::run {

Menu processes_menu() { return {}; }
std::unique_ptr<Model> processes_model(std::string_view, const text::Defines&) { throw InputError({}, "TRANSITIONAL"); }

}  // namespace taut::run
