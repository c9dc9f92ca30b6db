// What the models share in carrying out `check` and `draw`: tables of properties and methods, and the guard.
#pragma once

#include "draw/findings.h"
#include "run/kinds.h"
#include "run/request.h"

namespace taut::run {

// Why the analysis gave no answer, if it gave none. Only InputError passes.
std::optional<Reason> attempt(const std::function<void()>& analyse);

template <class Analyse>
auto guarded(Analyse analyse) {
  decltype(analyse()) answer;
  if (std::optional<Reason> doubt = attempt([&] { answer = analyse(); })) answer = {Verdict::unknown, std::move(doubt)};
  return answer;
}

// A row of the table of properties of the model `Self`.
template <class Self, class Answer>
struct Property {
  std::string_view name;  // if it takes an argument, a word for that follows after a space
  Answer (*check)(Self& model, const Job& job, std::string_view argument);
  bool (*is_usual)(const Self& model) = nullptr;  // whether it is checked when none is named; null for never
};

inline constexpr auto kAlways = [](const auto& /*model*/) { return true; };

// A row of a model's table of methods.
template <class Choice>
struct NamedMethod {
  std::string_view name;
  Choice choice;
};

std::vector<std::string> names_in(const auto& table) {
  std::vector<std::string> names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

// The name is one of the table's, as every request has passed the menu.
const auto& row_named(const auto& table, std::string_view name) {
  const auto head = [](std::string_view own) { return own.substr(0, own.find(' ')); };
  return table.at(std::ranges::find(table, head(name), [&](const auto& row) { return head(row.name); }) -
                  table.begin());
}

std::vector<std::string> usual_in(const auto& properties, const auto& model) {
  std::vector<std::string> names;
  for (const auto& property : properties) {
    if (property.is_usual != nullptr && property.is_usual(model)) names.emplace_back(property.name);
  }
  return names;
}

auto ask_of(const auto& properties, auto& model, const Job& job, std::string_view name) {
  const std::string_view argument = name.substr(std::min(name.find(' '), name.size() - 1) + 1);
  return guarded([&] { return row_named(properties, name).check(model, job, argument); });
}

// Adds an answer to the report's properties and to its overall verdict.
void add_property(std::string name, write::Answer answer, write::Report& report);

// Checks the properties of the request, or else the usual ones. `describe` puts one piece of evidence into words.
// Returns the answers in the order of the report's properties.
auto check_properties(const auto& properties, auto& model, const Job& job, write::Report& report, auto describe) {
  std::vector<decltype(ask_of(properties, model, job, ""))> answers;
  for (const std::string& name :
       job.request.properties.empty() ? usual_in(properties, model) : job.request.properties) {
    if (std::ranges::count(report.properties, name, &write::Report::Property::name) > 0) continue;
    add_property(name, write::describe_each(answers.emplace_back(ask_of(properties, model, job, name)), describe),
                 report);
  }
  return answers;
}

// Ends `draw`, after the check. The picture goes to the request's output or into the report, whose verdict then says
// only whether there is one.
void deliver_picture(const Job& job, write::Report& report,
                     const std::function<std::string(const draw::PictureOptions&)>& draw);

}  // namespace taut::run
