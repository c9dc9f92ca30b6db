// How the first solution of a split problem reaches the other shards: as a small file in the folder of their results.
//
// The file holds the result itself, and a shard that stops a part journals that result for it. So no answer ever rests
// on the file, or on the shard that wrote it, and the file may be lost or damaged at any time.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace taut::batch {

class Solutions {
 public:
  explicit Solutions(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // The result is the JSON of a report, without the end of its line.
  void publish(const std::string& whole, std::string_view result);
  // The same with the end of its line. Null if no shard has published one.
  const std::string* find(const std::string& whole);

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& whole) const;

  std::filesystem::path folder_;
  std::map<std::string, std::string> known_;
};

}  // namespace taut::batch
