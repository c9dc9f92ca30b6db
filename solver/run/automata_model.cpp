// TRANSITIONAL
#include "run/kinds.h"

namespace taut::run {

Menu automata_menu() { return {}; }
std::unique_ptr<Model> automata_model(std::string_view, const text::Defines&) { throw InputError({}, "TRANSITIONAL"); }

}  // namespace taut::run
