#include "formats/pictures/graphviz.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "formats/files.h"

namespace taut {
namespace {

// A file in memory, which a child process can take as a standard stream.
class Spool {
 public:
  Spool() : descriptor_(memfd_create("dot", MFD_CLOEXEC)) {}
  ~Spool() { close(descriptor_); }
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::string path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

 private:
  int descriptor_;
};

std::string run_dot(std::string_view source) {
  const Spool input;
  const Spool output;
  write_file(input.path(), source);
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  std::array<std::string, 2> words{"dot", "-Tsvg"};
  std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw InputError({}, "this picture needs `dot` from Graphviz; --dot writes its source without it");
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status != 0) throw InputError({}, "Graphviz's `dot` failed; --dot writes its source");
  return read_file(output.path());
}

}  // namespace

void DotGraph::add(std::string_view subject, std::string_view label, Ink ink, std::string_view attributes) {
  const bool has_lines = label.find('\n') != std::string_view::npos;
  std::string quoted;
  for (std::size_t start = 0, end = 0; start < label.size(); start = end + 1) {
    end = std::min(label.find('\n', start), label.size());
    for (const char c : xml_text(shortened(label.substr(start, end - start), 80))) quoted.append(c == '\\' ? 2 : 1, c);
    if (has_lines) quoted += "\\l";
  }
  body_ +=
      fmt::format("  {0} [label=\"{1}\" color=\"{2}\" fontcolor=\"{2}\"{3}{4}{5}];\n", subject, quoted, colour_of(ink),
                  ink == Ink::fault ? " penwidth=2" : "", attributes.empty() ? "" : " ", attributes);
  ++items_;
}

void DotGraph::node(std::size_t id, std::string_view label, Ink ink, std::string_view attributes) {
  add(fmt::format("n{}", id), label, ink, attributes);
}

void DotGraph::arc(std::size_t from, std::size_t to, std::string_view label, Ink ink, std::string_view attributes) {
  add(fmt::format("n{} -> n{}", from, to),
      label.empty() || label.find('\n') != std::string_view::npos ? std::string(label) : fmt::format(" {} ", label),
      ink, attributes);
}

std::string DotGraph::source() const {
  return "digraph {\n  graph [nodesep=0.4 ranksep=0.3];\n"
         "  node [shape=box style=rounded fontname=\"DejaVu Sans Mono\" fontsize=11 height=0.3];\n"
         "  edge [fontname=\"DejaVu Sans Mono\" fontsize=11 arrowsize=0.7];\n" +
         body_ + "}\n";
}

Panel DotGraph::panel() const {
  constexpr std::size_t kMostItems = 1500;
  if (items_ > kMostItems) throw InputError({}, "a picture takes at most 1500 nodes and arcs; --dot writes any number");
  const std::string svg = run_dot(source());
  const auto points = [&](const std::string& name) { return std::stoi(svg.substr(svg.find(name) + name.size(), 12)); };
  const std::size_t start = svg.find("<g ");
  return {svg.substr(start, svg.rfind("</svg>") - start), {points("<svg width=\""), points(" height=\"")}};
}

}  // namespace taut
