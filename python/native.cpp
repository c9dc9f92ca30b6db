// The module taut._native: the C++ API, as far as the package's Python code needs it. _native.pyi has its types.
//
// Whatever may quote a file or a path crosses as bytes, since neither has to be UTF-8.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <taut/taut.h>

#include "call.h"

namespace taut::python {
namespace {

namespace py = pybind11;

using Arguments = std::vector<std::pair<std::string, std::string>>;

Options options_of(const Arguments& arguments, std::stop_token cancel) {
  Options options{.cancel = std::move(cancel)};
  for (const auto& [name, value] : arguments) options.arguments.push_back({name, value});
  return options;
}

std::unique_ptr<Call<Result>> ask(const std::string& name, std::string text, const std::string& command,
                                  const Arguments& arguments) {
  return std::make_unique<Call<Result>>([=, problem = Problem::named(name, std::move(text))](std::stop_token cancel) {
    return problem.ask(command, options_of(arguments, std::move(cancel)));
  });
}

std::unique_ptr<Call<Transcript>> smt(const std::string& script, const Arguments& arguments) {
  return std::make_unique<Call<Transcript>>(
      [=](std::stop_token cancel) { return answer_smtlib(script, options_of(arguments, std::move(cancel))); });
}

py::list as_bytes(const std::vector<std::string>& texts) {
  py::list list;
  for (const std::string& text : texts) list.append(py::bytes(text));
  return list;
}

py::tuple as_tuple(const Result& result) {
  return py::make_tuple(py::bytes(result.json), py::bytes(result.text), py::bytes(result.product));
}

py::tuple as_tuple(const Transcript& transcript) {
  return py::make_tuple(as_bytes(transcript.responses), as_bytes(transcript.remarks));
}

template <class Outcome>
void bind_call(py::module_& module, const char* name) {
  py::class_<Call<Outcome>>(module, name)
      .def("fileno", &Call<Outcome>::descriptor)
      .def("cancel", &Call<Outcome>::cancel)
      .def("take", [](Call<Outcome>& call) { return as_tuple(call.take()); });
}

void bind_tables(py::module_& module) {
  py::class_<CommandHelp::Option>(module, "Option")
      .def_readonly("name", &CommandHelp::Option::name)
      .def_readonly("value", &CommandHelp::Option::value)
      .def_readonly("help", &CommandHelp::Option::help);
  py::class_<CommandHelp>(module, "Command")
      .def_readonly("name", &CommandHelp::name)
      .def_readonly("options", &CommandHelp::options);
  module.def("commands", commands);
}

void bind_problem(py::module_& module) {
  py::class_<Problem>(module, "Problem")
      .def(py::init([](const std::string& path, std::string text) { return Problem::named(path, std::move(text)); }))
      .def("text", [](const Problem& problem) { return py::bytes(problem.text()); })
      .def("constrain", [](Problem& problem, std::string_view later, std::string_view earlier,
                           std::string_view set) { problem.constrain(later, earlier, set); })
      .def("measure",
           [](Problem& problem, std::string_view later, std::string_view earlier) { problem.measure(later, earlier); });
}

void bind(py::module_& module) {
  bind_call<Result>(module, "Asking");
  bind_call<Transcript>(module, "Dialogue");
  bind_tables(module);
  bind_problem(module);
  module.def("ask", ask);
  module.def("smt", smt);
  module.def("version", version);
}

}  // namespace
}  // namespace taut::python

PYBIND11_MODULE(_native, module) { taut::python::bind(module); }
