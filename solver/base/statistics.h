// What a run counted. Unlike its answers, these figures vary with the number of threads.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace taut::inline base {

struct Statistics {
  std::uint64_t decisions = 0;
  std::uint64_t conflicts = 0;
  std::uint64_t updates = 0;   // edges added to a closed matrix or to a potential function
  std::uint64_t closures = 0;  // full runs of Floyd-Warshall
  std::uint64_t queries = 0;   // ranges that were witnessed or refuted
  std::uint64_t scenarios = 0;
  std::uint64_t states = 0;
  std::uint64_t steals = 0;

  using Field = std::pair<std::string_view, std::uint64_t Statistics::*>;
  static constexpr std::array<Field, 8> fields() {
    return {{{"decisions", &Statistics::decisions},
             {"conflicts", &Statistics::conflicts},
             {"updates", &Statistics::updates},
             {"closures", &Statistics::closures},
             {"queries", &Statistics::queries},
             {"scenarios", &Statistics::scenarios},
             {"states", &Statistics::states},
             {"steals", &Statistics::steals}}};
  }

  Statistics& operator+=(const Statistics& other) {
    for (const auto& [name, field] : fields()) this->*field += other.*field;
    return *this;
  }
};

}  // namespace taut::inline base
