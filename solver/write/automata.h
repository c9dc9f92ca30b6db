// The evidence about timed automata in words, and a run as a chart.
#pragma once

#include "automata/system.h"
#include "evidence/automata.h"
#include "msg/building/document.h"
#include "write/finding.h"

namespace taut::write {

Finding describe(const automata::System& system, const evidence::AutomataEvidence& found);

// Each process is an instance, each sync is a message from its first member to each other one, and each event has its
// date as an absolute time. Nothing if the evidence has no run.
std::optional<msg::Document> chart_of(const automata::System& system, const evidence::AutomataEvidence& found);

std::string words_of(const automata::System& system, const evidence::StepFault& fault);
std::string words_of(const automata::System& system, const evidence::UnfoldingObstacle& obstacle);

// Of edges that fire together: "t2", or "appr/appr1" where they have different events.
std::string transition_name(const automata::System& system, const std::vector<std::uint32_t>& edges);

}  // namespace taut::write
