// The evidence about networks, charts and graphs, in words.
#pragma once

#include "evidence/timed.h"
#include "write/names.h"
#include "write/report.h"

namespace taut::write {

Finding describe(const evidence::Timed& evidence, Names& names);

// How many requirements the answer judges, and the least margin. Empty if it judges nothing.
std::string summary_of(const evidence::TimedAnswer& answer, const Names& names);
// What follows the verdict of a whole file, since a bare `holds` would suggest that deadlines are met.
std::string headline_of(const Report& report, bool has_requirements);

// timed.cpp
Finding describe(const evidence::Contradiction& contradiction, Names& names);
Finding describe(const evidence::Witness& witness, Names& names);
Finding describe(const evidence::Forced& forced, Names& names);
Finding describe(const evidence::Reached& reached, Names& names);
Finding describe(const evidence::Aside& aside, Names& names);
Finding describe(const evidence::LeftOut& left_out, Names& names);
Finding describe(const evidence::WrittenBack& written_back, Names& names);

// charts.cpp
Finding describe(const evidence::FixedPoint& fixed_point, Names& names);
Finding describe(const evidence::NoRun& no_run, Names& names);
Finding describe(const evidence::LoopBounds& loops, Names& names);
Finding describe(const evidence::Unused& unused, Names& names);
Finding describe(const evidence::Narrowed& narrowed, Names& names);
Finding describe(const evidence::Race& race, Names& names);
Finding describe(const evidence::UnorderedEnds& ends, Names& names);
Finding describe(const evidence::ImproperSpan& span, Names& names);
Finding describe(const evidence::ImproperTimer& timer, Names& names);
Finding describe(const evidence::Overtaking& overtaking, Names& names);
Finding describe(const evidence::DeadEnd& dead_end, Names& names);
Finding describe(const evidence::Livelock& livelock, Names& names);
Finding describe(const evidence::NonLocalChoice& choice, Names& names);
Finding describe(const evidence::Flood& flood, Names& names);

// requirements.cpp
Finding describe(const evidence::Judgement& judgement, Names& names);
Finding describe(const evidence::Discarding& assumption, Names& names);

}  // namespace taut::write
