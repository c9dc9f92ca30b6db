#include <fmt/format.h>

#include <sstream>

#include "base/items.h"
#include "write/diagnoses.h"

namespace taut::write {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t kRowsShown = 40;
constexpr std::size_t kWidestColumn = 48;

bool starts_character(char c) { return (c & 0xC0) != 0x80; }

std::string spell_place(Position position) {
  return position.line == 0 ? "" : fmt::format("{}:{}", position.line, position.column);
}

std::size_t width_of(const std::string& cell) { return std::ranges::count_if(cell, starts_character); }

void widen(std::vector<std::size_t>& widths, const Row& row) {
  widths.resize(row.size());
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (const std::size_t width = width_of(row[column]); width <= kWidestColumn)
      widths[column] = std::max(widths[column], width);
  }
}

std::string padded(const Row& row, std::span<const std::size_t> widths) {
  std::string text;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (widths[column] > 0 || !row[column].empty())
      text.append(row[column]).append(2 + widths[column] - std::min(widths[column], width_of(row[column])), ' ');
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

class TextWriter {
 public:
  TextWriter(TextOptions options, unsigned threads) : options_(options), control_({.threads = threads}) {}

  std::string write(const Report& report) && {
    in_seconds_ = report.in_seconds;
    file_ = report.file;
    Answer headline{report.answer.verdict, report.answer.reason};
    headline.is_verified = report.answer.is_verified;
    headline.reason += (headline.reason.empty() || report.answer.summary.empty() ? "" : "; ") + report.answer.summary;
    line(0, fmt::format("{}: {}", report.file, verdict_of(headline)));
    for (const auto& [name, answer] : report.properties) {
      line(2, fmt::format("{}: {}", name, verdict_of(answer)));
      write_evidence(4, answer);
    }
    if (report.constraints && report.answer.verdict != Verdict::fails)
      write_constraints(*report.constraints, report.answer.verdict);
    std::vector<Row> pairs;
    for (const auto& [from, to, tight] : report.pairs)
      pairs.push_back({fmt::format("{} - {}", to, from), "in", times(tight)});
    table(2, pairs);
    for (const auto& [name, count] : report.counts) {
      line(2, fmt::format("{}: {}", name, count));
    }
    write_evidence(2, report.answer);
    std::istringstream listing(report.listing ? report.listing(options_.whole) : "");
    for (std::string text; std::getline(listing, text);) line(2, text);
    if (options_.statistics) write_statistics(report);
    return std::move(out_);
  }

 private:
  static std::string verdict_of(const Answer& answer) {
    const std::string verdict = fmt::format("{}{}", to_string(answer.verdict), answer.is_verified ? ", verified" : "");
    return answer.reason.empty() ? verdict : fmt::format("{} ({})", verdict, answer.reason);
  }

  [[nodiscard]] std::string times(const std::string& plain) const { return in_seconds_ ? with_units(plain) : plain; }

  void line(std::size_t indent, std::string_view text) { out_.append(indent, ' ').append(printable(text)) += '\n'; }

  // Each row is made twice, for its widths and for its text, so that a long table is never held as cells.
  template <class MakeRow>
  void table(std::size_t indent, std::size_t count, const MakeRow& make_row) {
    const std::size_t batches = (count + kItemsInBatch - 1) / kItemsInBatch;
    std::vector<std::vector<std::size_t>> widest(batches);
    for_each_item(&control_, count, [&](std::size_t index) { widen(widest[index / kItemsInBatch], make_row(index)); });
    std::vector<std::size_t> widths(count == 0 ? 0 : widest.front().size());
    for (const std::vector<std::size_t>& own : widest)
      std::ranges::transform(own, widths, widths.begin(), std::ranges::max);
    std::vector<std::string> parts(batches);
    for_each_item(&control_, count, [&](std::size_t index) {
      parts[index / kItemsInBatch].append(indent, ' ').append(printable(padded(make_row(index), widths))) += '\n';
    });
    for (std::string& part : parts) out_ += std::exchange(part, {});
  }

  void table(std::size_t indent, const std::vector<Row>& rows) {
    table(indent, rows.size(), [&](std::size_t index) -> const Row& { return rows[index]; });
  }

  template <class Item, class Spell>
  void short_table(std::size_t indent, const std::vector<Item>& items, Spell spell) {
    const std::size_t shown = options_.whole ? items.size() : std::min(items.size(), kRowsShown);
    std::vector<Row> rows;
    for (const Item& item : std::span(items).first(shown)) rows.push_back(spell(item));
    table(indent, rows);
    if (shown < items.size()) line(indent, fmt::format("and {} more, which --full shows", items.size() - shown));
  }

  void write_evidence(std::size_t indent, const Answer& answer) {
    for (const Finding& evidence : answer.evidence) {
      // Editors and CI look for a place at the very start of a line.
      const bool is_placed = is_fault(evidence, answer);
      line(is_placed ? 0 : indent,
           (is_placed ? prefix_for(file_, place_of(evidence, answer)) : "") + evidence.message +
               (evidence.irreducible == false ? " (some may be dispensable; --irreducible finds out)" : ""));
      if (!evidence.path.empty()) line(indent + 2, "path: " + evidence.path);
      short_table(indent + 2, evidence.places, [](const Remark& place) {
        return Row{spell_place(place.position), place.text, place.source.empty() ? "" : "| " + place.source};
      });
      short_table(indent + 2, evidence.trace, [](const std::string& step) { return Row{step}; });
      short_table(indent + 2, evidence.steps, [number = 0](const std::vector<std::string>& clocks) mutable {
        return Row{std::to_string(++number), fmt::to_string(fmt::join(clocks, " "))};
      });
      if (!evidence.sum.empty()) line(indent + 2, evidence.sum);
      if (evidence.is_brief && !options_.whole) continue;
      short_table(indent + 2, evidence.schedule,
                  [&](const Moment& moment) { return Row{"at " + times(moment.time), moment.name}; });
    }
  }

  void write_constraints(const std::vector<Report::Constraint>& constraints, Verdict verdict) {
    const auto make_row = [&](std::size_t index) -> Row {
      if (index == 0) return {"", "line", "constraint", "given", "", verdict == Verdict::holds ? "tight" : "at most"};
      const auto& [position, name, given, tight] = constraints[index - 1];
      return {given == tight ? "" : "*", spell_place(position), name, times(given), "→", times(tight)};
    };
    if (!constraints.empty()) table(2, constraints.size() + 1, make_row);
    const auto changed =
        std::ranges::count_if(constraints, [](const Report::Constraint& own) { return own.given != own.tight; });
    line(2, fmt::format("{} of {} tightened{}", changed, constraints.size(), changed > 0 ? " (*)" : ""));
  }

  void write_statistics(const Report& report) {
    std::string text = "statistics:";
    for (const auto& [name, field] : Statistics::fields())
      text += fmt::format(" {} {},", report.statistics.*field, name);
    line(2, text + fmt::format(" {} ms on {} threads, {} ms idle", report.elapsed.count() / 1'000'000, report.threads,
                               report.idle.value_or(std::chrono::nanoseconds()).count() / 1'000'000));
  }

  TextOptions options_;
  Control control_;
  std::string_view file_;
  bool in_seconds_ = false;
  std::string out_;
};

std::string diagnostic(const std::string& file, std::string_view severity, const Remark& remark) {
  const std::string place = spell_place(remark.position);
  return printable(fmt::format("{}:{}{} {}: {}", file, place, place.empty() ? "" : ":", severity, remark.text)) + '\n';
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe(text);
  for (std::size_t index = 0; index < safe.size(); ++index) {
    const auto byte = static_cast<unsigned char>(safe[index]);
    if (byte < ' ' || byte == 0x7F) safe[index] = byte == '\t' ? ' ' : '?';
    if (index > 0 && safe[index - 1] == '\xC2' && byte >= 0x80 && byte < 0xA0) safe.replace(--index, 2, "?");
  }
  return safe;
}

std::string to_text(const Report& report, TextOptions options) {
  return TextWriter(options, report.threads).write(report);
}

std::string to_diagnostics(const Report& report) {
  std::string text;
  const std::size_t shown = std::min(report.warnings.size(), kRowsShown);
  for (const Remark& warning : std::span(report.warnings).first(shown))
    text += diagnostic(report.file, "warning", warning);
  if (shown < report.warnings.size()) {
    text += diagnostic(report.file, "warning",
                       {{}, fmt::format("{} more, which --json lists", report.warnings.size() - shown)});
  }
  for (const Remark& rejection : rejections_in(report)) text += diagnostic(report.file, "error", rejection);
  if (report.refusal) text += diagnostic(report.file, "error", report.refusal->remark) + report.refusal->excerpt;
  return text;
}

std::string excerpt_at(std::string_view text, Position position) {
  constexpr std::size_t kEitherSide = 80;
  if (position.line == 0 || text.find('\0') != std::string_view::npos) return {};
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (std::uint32_t line = 1; line < position.line; ++line) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  const std::size_t first = position.column - std::min<std::size_t>(position.column - 1, kEitherSide);
  std::string shown;
  for (std::size_t column = 0; const char c : text.substr(0, text.find_first_of("\r\n"))) {
    column += starts_character(c) ? 1 : 0;
    if (column >= first && column < position.column + kEitherSide) shown += c;
  }
  return fmt::format("{:>5} | {}\n{:>5} | {:>{}}\n", position.line, printable(shown), "", "^",
                     position.column - first + 1);
}

}  // namespace taut::write
