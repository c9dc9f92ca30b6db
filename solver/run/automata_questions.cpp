#include "run/automata_questions.h"

#include <fmt/format.h>

#include <set>

#include "automata/extremes.h"
#include "automata/groups.h"
#include "automata/linear_time.h"
#include "automata/liveness.h"
#include "automata/reachability.h"
#include "automata/safety.h"
#include "run/checking.h"
#include "run/values.h"

namespace taut::run {
namespace {

using automata::Query;

// A place in a query that is not in the file means nothing there.
Position in_file(Position position) { return position.line < read::kForeignLines ? position : Position(); }

constexpr auto kAutomataMethods = std::to_array<NamedMethod<automata::Method>>({
    {"zones", automata::Method::zones},
    {"unfolding", automata::Method::unfolding},
});

// A property, or a query of the file.
struct AutomataQuestion {
  std::string name;
  std::optional<Query> query{};
  std::optional<automata::LinearFormula> formula{};
  std::optional<evidence::AutomataAnswer> answer{};
};

class AutomataQuestions {
 public:
  AutomataQuestions(read::QueriedNetwork& network, automata::Options options, Control& control)
      : network_(network), system_(*network.system), options_(options), control_(control) {}

  void add_query(Query query) {
    const int count = ++counts_[query.text];
    questions.push_back({count == 1 ? query.text : fmt::format("{} ({})", query.text, count), std::move(query)});
  }

  void add_property(const std::string& name) {
    if (!asked_.insert(name).second) return;
    if (name.starts_with("query ")) return add_query(network_.read_query(argument_of(name)));
    AutomataQuestion& question = questions.emplace_back(AutomataQuestion{name});
    if (!name.starts_with("ltl ") || network_.obstacle) return;
    if (const auto doubt = attempt([&] { question.formula = network_.read_ltl(argument_of(name)); }))
      question.answer = evidence::AutomataAnswer::unknown(*doubt);
  }

  void answer_all() {
    std::vector<AutomataQuestion*> sharing;
    for (AutomataQuestion& question : questions) {
      if (const std::optional<Reason>& obstacle = question.query ? question.query->obstacle : network_.obstacle)
        question.answer = evidence::AutomataAnswer::unknown(*obstacle);
      if (question.query && question.query->slip) question.answer = evidence::AutomataAnswer{Verdict::refused};
      if (!question.answer && question.query && automata::can_share_search(*question.query))
        sharing.push_back(&question);
    }
    if (!sharing.empty()) answer(sharing);
    for (AutomataQuestion& question : questions) {
      if (!question.answer) answer({&question});
    }
  }

  std::vector<AutomataQuestion> questions;

 private:
  static std::string_view argument_of(std::string_view name) { return name.substr(name.find(' ') + 1); }

  // Several only if they share a search.
  void answer(const std::vector<AutomataQuestion*>& group) {
    const bool is_about_errors = group.front()->name == "error-free";
    const std::optional<Reason> doubt = attempt([&] {
      refusing_faulty_steps(
          system_, is_about_errors ? "{}" : "in a reachable step, {}; `--property error-free` shows the run", [&] {
            if (options_.method == automata::Method::unfolding && !is_about_errors) require_unfoldable(system_);
            if (!is_about_errors && !group.front()->name.starts_with("never ")) require_start();
            analyse(group);
          });
    });
    for (AutomataQuestion* question : group) {
      if (!question->answer) question->answer = evidence::AutomataAnswer::unknown(doubt.value());
    }
  }

  void require_start() {
    has_start_ = has_start_ || automata::has_initial_state(system_, control_);
    if (!has_start_)
      throw InputError(system_.processes.front().position,
                       "the initial state breaks an invariant, so the network has no run");
  }

  void analyse(const std::vector<AutomataQuestion*>& group) const {
    AutomataQuestion& first = *group.front();
    if (first.formula) {
      first.answer = automata::check_ltl(system_, *first.formula, options_, control_);
    } else if (!first.query) {
      first.answer = ask_property(first.name);
    } else if (first.query->kind >= Query::Kind::supremum) {
      first.answer = automata::check_extremes(system_, *first.query, control_);
      // Whoever compares methods must see that the one they named has not decided this.
      if (options_.method == automata::Method::unfolding)
        first.answer->evidence.emplace_back(evidence::ReachabilityMethod{false});
    } else if (first.query->kind >= Query::Kind::persistently) {
      first.answer = automata::check_liveness(system_, *first.query, options_, control_);
    } else {
      std::vector<const Query*> queries;
      for (const AutomataQuestion* question : group) queries.push_back(&*question->query);
      automata::check_safety(
          system_, queries, options_, control_,
          [&](std::size_t index, evidence::AutomataAnswer own) { group[index]->answer = std::move(own); });
    }
  }

  [[nodiscard]] evidence::AutomataAnswer ask_property(const std::string& name) const {
    if (name == "error-free") return automata::check_error_free(system_, control_);
    if (name == "deadlock-free") return automata::check_deadlock_free(system_, options_, control_);
    return automata::check_never(system_, names_listed(argument_of(name)), options_, control_);
  }

  read::QueriedNetwork& network_;
  const automata::System& system_;
  automata::Options options_;
  Control& control_;
  std::set<std::string> asked_;
  std::map<std::string, int> counts_;  // of the queries with one text, since each needs a name of its own
  bool has_start_ = false;
};

}  // namespace

Menu automata_menu() {
  return {{"error-free", "deadlock-free", "never LABELS", "query FORMULA", "ltl FORMULA"}, names_in(kAutomataMethods)};
}

void require_unfoldable(const automata::System& system) {
  if (const std::optional<evidence::UnfoldingObstacle> obstacle = automata::obstacle_to_unfolding(system))
    throw InputError(obstacle->position, "this network cannot be unfolded: " + write::words_of(system, *obstacle));
}

void refusing_faulty_steps(const automata::System& system, std::string_view reached,
                           const std::function<void()>& analyse) {
  try {
    analyse();
  } catch (const automata::StepError& error) {
    const std::string words = write::words_of(system, error.fault);
    if (error.fault.position != in_file(error.fault.position))
      throw InputError({}, fmt::format("in a query, at {}:{}: {}", error.fault.position.line - read::kForeignLines,
                                       error.fault.position.column, words));
    const bool is_reached = dynamic_cast<const automata::ReachedStepError*>(&error) != nullptr;
    throw InputError(error.fault.position, is_reached ? fmt::format(fmt::runtime(reached), words) : words);
  }
}

std::vector<evidence::AutomataAnswer> ask_automata(read::QueriedNetwork& network,
                                                   std::optional<automata::Method> method, const Job& job,
                                                   write::Report& report) {
  const Request& request = job.request;
  if (!method)
    method = request.method.empty() ? automata::Method::by_shape : row_named(kAutomataMethods, request.method).choice;
  AutomataQuestions asked(network, {*method}, job.control);
  std::vector<Remark>& warnings = network.system->warnings;
  const auto known = std::ssize(warnings);
  for (const std::string& name : request.properties) asked.add_property(name);
  report.warnings.insert(report.warnings.end(), warnings.begin() + known, warnings.end());
  warnings.erase(warnings.begin() + known, warnings.end());
  if (request.properties.empty()) {
    for (const Query& query : network.queries) asked.add_query(query);
    if (network.queries.empty()) asked.add_property("error-free");
  }
  report.has_assertions =
      std::ranges::all_of(asked.questions, [](const AutomataQuestion& own) { return own.query.has_value(); });
  asked.answer_all();
  std::vector<evidence::AutomataAnswer> answers;
  for (AutomataQuestion& question : asked.questions) {
    evidence::AutomataAnswer& found = answers.emplace_back(std::move(*question.answer));
    if (found.reason) found.reason->position = in_file(found.reason->position);
    write::Answer words =
        write::describe_each(found, [&](const auto& own) { return write::describe(*network.system, own); });
    if (question.query && words.position.line == 0) words.position = in_file(question.query->position);
    // Files often keep queries about processes that are gone. The others are answered all the same.
    if (question.query && question.query->slip) {
      const Remark& slip = *question.query->slip;
      words.evidence.push_back({.kind = "error", .message = slip.text, .role = write::Finding::Role::remark});
      if (!report.refusal) report.refusal = {slip, write::excerpt_at(job.text, slip.position)};
    }
    add_property(question.name, std::move(words), report);
  }
  return answers;
}

}  // namespace taut::run
