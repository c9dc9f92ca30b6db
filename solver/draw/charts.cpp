#include "draw/charts.h"

#include <fmt/format.h>

#include "draw/as_drawn.h"
#include "draw/graphs.h"
#include "draw/path_scene.h"
#include "draw/references.h"
#include "msg/untimed/untimed.h"

namespace taut::draw {
namespace {

// An improper span has no place on a path, but must not keep the graph from being drawn.
msg::FlatGraph flat_for_drawing(const msg::Specification& specification, msg::DiagramId root,
                                evidence::Folding folding = evidence::Folding::none) {
  const Control control({.threads = 1});
  try {
    return {specification, root, msg::FlatGraph::Reading::required, control, folding};
  } catch (const Undecided&) {
    return {specification, root, msg::FlatGraph::Reading::untimed, control, folding};
  }
}

bool is_timing_of(const msc::OrderedChart* chart, const evidence::Timing* timing) {
  return chart != nullptr && timing != nullptr && !chart->chart().events.empty() &&
         std::ranges::any_of(timing->moments, [&](const evidence::Timing::Moment& moment) {
           return moment.point.event == chart->chart().events.front().key;
         });
}

// A path is one of the graph in which it was found.
msg::FlatGraph graph_of(const evidence::Path* path, const msg::Specification& specification, msg::DiagramId root) {
  if (path == nullptr) return flat_for_drawing(specification, root, evidence::Folding::large);
  return flat_for_drawing(path->is_interleaved ? specification.interleaved() : specification, root, path->folding);
}

// A repeated leg is taken twice, which shows the arc that leads back to its beginning.
void add_passed(std::span<const evidence::Leg<evidence::Node>> legs, bool repeats, msg::Route::Nodes& nodes) {
  for (const auto& [items, times, inner] : legs) {
    for (int round = 0; round < (repeats && times > 1 ? 2 : 1); ++round) {
      add_passed(inner, repeats && round == 0, nodes);
      std::ranges::copy(items, std::back_inserter(nodes));
    }
  }
}

// The panels of one root, and of all that it refers to.
class RootPicture {
 public:
  // The path may be null.
  RootPicture(const msg::Specification& specification, msg::DiagramId root, const evidence::Path* path,
              const Marks& marks, const PictureOptions& options)
      : specification_(specification),
        document_(specification.document()),
        root_(root),
        marks_(marks),
        options_(options),
        graph_(graph_of(path, specification, root)) {
    if (path == nullptr) return;
    rounds_.emplace(*path, graph_);
    passes_.emplace(*path, graph_);
    add_passed(path->legs, true, passed_);
    std::ranges::copy(path->cycle, std::back_inserter(passed_));
  }

  [[nodiscard]] DotGraph graph(Ink ink) const { return graph_picture(graph_, marks_, passed_, ink); }

  [[nodiscard]] Panel to_scale() const {
    const Rounds rounds = rounds_ ? *rounds_ : Rounds(msg::first_uses_of_charts(graph_));
    return draw_to_scale(scene_of_path(graph_, rounds, marks_, marks_.timing()), marks_.timing()->places, marks_);
  }

  void add_in_rows(Ink ink, std::vector<Panel>& panels) const {
    const bool has_title = document_.roots.size() > 1;
    if (is_chart(root_)) {
      panels.push_back(as_drawn(root_, has_title));
    } else {
      if (has_title) panels.push_back(title_panel(root_));
      panels.push_back(graph(ink).panel(options_));
    }
    // A chart without references shows its path by itself.
    if (rounds_ && (!is_chart(root_) || !referred_by(document_, root_).empty())) {
      Scene scene = scene_of_path(graph_, *rounds_, marks_, nullptr);
      scene.title = "The path";
      panels.push_back(draw_in_rows(scene));
    }
    add_referred(panels);
  }

 private:
  [[nodiscard]] bool is_chart(msg::DiagramId id) const {
    return specification_.chart(id) != nullptr || has_frames(document_.diagrams[id]);
  }

  [[nodiscard]] std::string title_of(msg::DiagramId id) const {
    return fmt::format("{} (line {})", shortened(document_.diagrams[id].name, 72),
                       document_.diagrams[id].position.line);
  }

  [[nodiscard]] Panel title_panel(msg::DiagramId id) const {
    Canvas canvas;
    canvas.text({0, 10}, title_of(id));
    return std::move(canvas).panel();
  }

  [[nodiscard]] Panel as_drawn(msg::DiagramId id, bool has_title) const {
    Scene scene = scene_as_drawn(specification_, id, marks_, passes_ ? &*passes_ : nullptr);
    if (has_title) scene.title = title_of(id);
    Panel panel = draw_in_rows(scene);
    if (document_.arrows) panel.signs.insert(Sign::decoration);
    return panel;
  }

  // A graph has the graphs that it refers to within its own picture, and a path stands for its basic charts.
  void add_referred(std::vector<Panel>& panels) const {
    std::vector<msg::DiagramId> todo{root_};
    std::set<std::uint32_t> seen{root_};
    std::set<std::uint32_t> drawn{root_};
    for (std::size_t index = 0; index < todo.size(); ++index) {
      const bool is_from_chart = is_chart(todo[index]);
      for (const msg::DiagramId id : referred_by(document_, todo[index])) {
        if (seen.insert(id).second) todo.push_back(id);
        const bool is_due = is_from_chart || (rounds_ ? has_frames(document_.diagrams[id]) : is_chart(id));
        if (!is_due || !drawn.insert(id).second) continue;
        if (is_chart(id)) {
          panels.push_back(as_drawn(id, true));
          continue;
        }
        panels.push_back(title_panel(id));
        panels.push_back(graph_picture(graph_of(nullptr, specification_, id), marks_, {}, Ink::plain).panel(options_));
      }
    }
  }

  const msg::Specification& specification_;
  const msg::Document& document_;
  msg::DiagramId root_;
  const Marks& marks_;
  const PictureOptions& options_;
  msg::FlatGraph graph_;
  std::optional<Rounds> rounds_;
  std::optional<Passes> passes_;
  msg::Route::Nodes passed_;
};

}  // namespace

std::string draw_diagrams(const msg::Specification& specification, const Findings& findings, const Marks& marks,
                          const PictureOptions& options) {
  const Ink ink = findings.has_failure() ? Ink::fault : Ink::path;
  std::vector<Panel> panels{findings.caption()};
  std::string sources;
  for (const msg::DiagramId root : specification.document().roots) {
    const evidence::Path* path = marks.path();
    if (path != nullptr && (path->empty() || path->root != root)) path = nullptr;
    const RootPicture picture(specification, root, path, marks, options);
    if (options.to_scale && path == nullptr && !is_timing_of(specification.chart(root), marks.timing())) continue;
    if (options.as_dot) {
      sources += picture.graph(ink).source();
    } else if (options.to_scale && marks.timing() != nullptr) {
      panels.push_back(picture.to_scale());
    } else {
      picture.add_in_rows(ink, panels);
    }
  }
  return options.as_dot ? sources : stacked_svg(std::move(panels));
}

Panel draw_chart(msg::Document document, std::span<const Time> times) {
  const msg::Specification specification(std::move(document));
  const msg::DiagramId root = specification.document().roots.front();
  const msg::FlatGraph graph = flat_for_drawing(specification, root);
  const Scale& scale = specification.bounds().scale;
  evidence::Timing timing{.places = scale.exponent() + kTimeDigits};
  for (std::uint32_t index = 0; index < times.size(); ++index)
    timing.moments.push_back({{index, specification.chart(root)->chart().events.at(index).key}, times[index]});
  const Marks marks(scale);
  Scene scene =
      scene_of_path(graph, Rounds(msg::first_uses_of_charts(graph)), marks, times.empty() ? nullptr : &timing);
  scene.shows_lines = false;
  return times.empty() ? draw_in_rows(scene) : draw_to_scale(scene, timing.places, marks);
}

}  // namespace taut::draw
