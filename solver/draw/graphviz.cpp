#include "draw/graphviz.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <boost/algorithm/string/replace.hpp>
#include <iomanip>
#include <sstream>
#include "text/files.h"

namespace taut::draw {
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

// `dot`, for no longer than this object or this process lives.
class DotProcess {
 public:
  static constexpr int kNotFound = 127;

  // posix_spawn cannot tie the child's life to ours.
  DotProcess(const Spool& input, const Spool& output) : process_(fork()) {
    if (process_ < 0) throw Undecided({Doubt::no_dot, {}, text::last_error()});
    // In a group of its own, Ctrl-C does not reach it, which would look like its failure. Both sides set the group, as
    // either may run first.
    setpgid(process_, process_);
    if (process_ > 0) return;
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent_ && dup2(input.descriptor(), STDIN_FILENO) >= 0 &&
        dup2(output.descriptor(), STDOUT_FILENO) >= 0) {
      execlp("dot", "dot", "-Tsvg", nullptr);
    }
    _exit(kNotFound);
  }
  ~DotProcess() {
    if (has_ended_) return;
    kill(-process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  DotProcess(const DotProcess&) = delete;
  DotProcess& operator=(const DotProcess&) = delete;

  // Returns the wait status.
  int wait(const PictureOptions& options) {
    int status = 0;
    while (waitpid(process_, &status, WNOHANG) == 0) {
      if (options.check_limits) options.check_limits();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    has_ended_ = true;
    return status;
  }

 private:
  pid_t parent_ = getpid();
  pid_t process_;
  bool has_ended_ = false;
};

std::string run_dot(std::string_view source, const PictureOptions& options) {
  const Spool input;
  const Spool output;
  text::write_file(input.path(), source);
  const int status = DotProcess(input, output).wait(options);
  if (WIFEXITED(status) && WEXITSTATUS(status) == DotProcess::kNotFound)
    throw InputError({}, "this picture needs `dot` from Graphviz; --dot writes its source without it");
  if (status != 0) throw InputError({}, "Graphviz's `dot` failed; --dot writes its source");
  return text::read_file(output.path());
}

// Graphviz reads character references in any label, and sequences such as `\N`.
std::string dot_text(std::string_view text) {
  std::ostringstream quoted;
  quoted << std::quoted(boost::replace_all_copy(drawable(text), "&", "&amp;"));
  return quoted.str().substr(1, quoted.view().size() - 2);
}

}  // namespace

PictureOptions within_limits(PictureOptions options, const Control& control) {
  using Clock = std::chrono::steady_clock;
  options.check_limits = [&control, earliest = Clock::now() + std::chrono::seconds(1)] {
    try {
      if (Clock::now() >= earliest) control.check();
    } catch (const Stopped& stopped) {
      if (stopped.reason.doubt == Doubt::time_limit) throw Stopped(Doubt::slow_dot);
      throw;
    }
  };
  return options;
}

void DotGraph::add(std::string_view subject, std::string_view label, Ink ink, std::string_view attributes) {
  const bool has_lines = label.find('\n') != std::string_view::npos;
  std::string quoted;
  for (std::size_t start = 0, end = 0; start < label.size(); start = end + 1) {
    end = std::min(label.find('\n', start), label.size());
    quoted += dot_text(shortened(label.substr(start, end - start), 80));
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

Panel DotGraph::panel(const PictureOptions& options) const {
  limit("picture-items").check(items_);
  const std::string svg = run_dot(source(), options);
  const auto points = [&](const std::string& name) { return std::stoi(svg.substr(svg.find(name) + name.size(), 12)); };
  const std::size_t start = svg.find("<g ");
  return {svg.substr(start, svg.rfind("</svg>") - start), {points("<svg width=\""), points(" height=\"")}, signs_};
}

}  // namespace taut::draw
