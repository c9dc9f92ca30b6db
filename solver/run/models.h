// The kinds of model. Each function throws InputError.
#pragma once

#include "msg/building/document.h"
#include "run/model.h"

namespace taut::run {

std::unique_ptr<Model> network_model(std::string_view text, const text::Defines& defines);
std::unique_ptr<Model> script_model(std::string_view text, const text::Defines& defines);
std::unique_ptr<Model> automata_model(std::string_view text, const text::Defines& defines);
std::unique_ptr<Model> machines_model(std::string_view text, const text::Defines& defines);
std::unique_ptr<Model> clocks_model(std::string_view text, const text::Defines& defines);
std::unique_ptr<Model> processes_model(std::string_view text, const text::Defines& defines);
std::unique_ptr<Model> diagram_model(msg::Document document);

}  // namespace taut::run
