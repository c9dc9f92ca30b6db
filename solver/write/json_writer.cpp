#include "write/json_writer.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

#include "base/items.h"

namespace taut::write {
namespace {

std::string json_string(std::string_view bytes) {
  return nlohmann::json(bytes).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string as_utf8(std::string_view bytes) { return nlohmann::json::parse(json_string(bytes)); }

std::string with_bytes_spelled(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const auto first = static_cast<unsigned char>(bytes.front());
    // In UTF-8, the leading ones of a character's first byte count its bytes.
    const std::string_view character = bytes.substr(0, std::max(1, std::countl_one(first)));
    const bool is_valid = first < 0x80 || as_utf8(character) == character;
    is_valid ? text += character : text += fmt::format("\\x{:02X}", first);
    bytes.remove_prefix(is_valid ? character.size() : 1);
  }
  return text;
}

std::string& JsonWriter::start(std::string_view key) {
  if (!out_.empty() && out_.back() != '{' && out_.back() != '[') out_ += ',';
  // Nearly every key is one of ours, and needs no escapes.
  if (key.find(' ') != std::string_view::npos) {
    out_.append(json_string(key)) += ':';
  } else if (!key.empty()) {
    out_.append("\"").append(key).append("\":");
  }
  return out_;
}

void JsonWriter::objects(std::string_view key, std::size_t count, unsigned threads,
                         const std::function<void(JsonWriter&, std::size_t)>& fill) {
  constexpr std::size_t kRoomForTheRest = 4096;
  std::vector<JsonWriter> parts((count + kItemsInBatch - 1) / kItemsInBatch);
  Workers(threads).for_each(parts.size(), [&](std::size_t index) {
    JsonWriter part;
    for (std::size_t item = index * kItemsInBatch; item < std::min(count, (index + 1) * kItemsInBatch); ++item)
      part.object("", [&] { fill(part, item); });
    parts[index] = std::move(part);
  });
  std::size_t bytes = out_.size() + kRoomForTheRest;
  for (const JsonWriter& part : parts) bytes += part.out_.size() + 1;
  out_.reserve(bytes);
  start(key) += '[';
  for (JsonWriter& part : parts) start("") += std::exchange(part, {}).out_;
  out_ += ']';
}

void JsonWriter::text(std::string_view key, std::string_view value) {
  // Most values are numbers and sets.
  const bool is_plain =
      std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  is_plain ? (start(key) += '"').append(value) += '"' : start(key) += json_string(value);
}

}  // namespace taut::write
