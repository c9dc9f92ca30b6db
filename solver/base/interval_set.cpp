#include "base/interval_set.h"

#include <utility>

namespace taut::inline base {
namespace {

template <class Set, class Combine>
Set pairwise(const Set& left, const Set& right, Combine combine) {
  std::vector<typename Set::Piece> pieces;
  pieces.reserve(left.pieces().size() * right.pieces().size());
  for (const auto a : left.pieces()) {
    for (const auto b : right.pieces()) pieces.push_back(combine(a, b));
  }
  return Set(std::move(pieces));
}

}  // namespace

template <class Word>
BasicIntervalSet<Word>::BasicIntervalSet(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
  std::ranges::sort(pieces_, {}, &Piece::low);
  std::size_t kept = 0;
  for (const Piece piece : pieces_) {
    if (piece.empty()) continue;
    if (kept > 0 && piece.low <= pieces_[kept - 1].high) {
      pieces_[kept - 1].high = std::max(pieces_[kept - 1].high, piece.high);
    } else {
      pieces_[kept++] = piece;
    }
  }
  pieces_.resize(kept);
}

template <class Word>
bool BasicIntervalSet<Word>::meets(Piece piece) const {
  const auto next = std::ranges::upper_bound(pieces_, piece.low, {}, &Piece::high);
  return next != pieces_.end() && !(*next & piece).empty();
}

template <class Word>
bool BasicIntervalSet<Word>::covers(Piece piece) const {
  const auto next = std::ranges::upper_bound(pieces_, piece.low, {}, &Piece::high);
  return piece.empty() || (next != pieces_.end() && next->covers(piece));
}

template <class Word>
void BasicIntervalSet<Word>::add(Piece piece) {
  if (piece.empty()) return;
  const auto first = std::ranges::lower_bound(pieces_, piece.low, {}, &Piece::high);
  const auto last = std::ranges::upper_bound(pieces_, piece.high, {}, &Piece::low);
  if (first == last) {
    pieces_.insert(first, piece);
    return;
  }
  *first = {std::min(first->low, piece.low), std::max((last - 1)->high, piece.high)};
  pieces_.erase(first + 1, last);
}

template <class Word>
void BasicIntervalSet<Word>::remove(Piece piece) {
  if (piece.empty()) return;
  const auto first = std::ranges::upper_bound(pieces_, piece.low, {}, &Piece::high);
  const auto last = std::ranges::lower_bound(pieces_, piece.high, {}, &Piece::low);
  if (first >= last) return;
  const Piece before{first->low, piece.low};
  const Piece after{piece.high, (last - 1)->high};
  auto place = pieces_.erase(first, last);
  if (!after.empty()) place = pieces_.insert(place, after);
  if (!before.empty()) pieces_.insert(place, before);
}

template <class Word>
BasicIntervalSet<Word> BasicIntervalSet<Word>::negated() const {
  BasicIntervalSet result = *this;
  std::ranges::reverse(result.pieces_);
  for (Piece& piece : result.pieces_) piece = piece.negated();
  return result;
}

template <class Word>
BasicIntervalSet<Word> BasicIntervalSet<Word>::complement() const {
  BasicIntervalSet result;
  Piece gap;
  for (const Piece piece : pieces_) {
    result.add({gap.low, piece.low});
    gap.low = piece.high;
  }
  result.add(gap);
  return result;
}

template <class Word>
BasicIntervalSet<Word> BasicIntervalSet<Word>::operator|(const BasicIntervalSet& other) const {
  std::vector<Piece> pieces = pieces_;
  pieces.insert(pieces.end(), other.pieces_.begin(), other.pieces_.end());
  return BasicIntervalSet(std::move(pieces));
}

template <class Word>
BasicIntervalSet<Word> BasicIntervalSet<Word>::operator&(const BasicIntervalSet& other) const {
  BasicIntervalSet result;
  auto a = pieces_.begin();
  auto b = other.pieces_.begin();
  while (a != pieces_.end() && b != other.pieces_.end()) {
    if (const Piece both = *a & *b; !both.empty()) result.pieces_.push_back(both);
    ++(a->high < b->high ? a : b);
  }
  return result;
}

template <class Word>
BasicIntervalSet<Word> BasicIntervalSet<Word>::operator+(const BasicIntervalSet& other) const {
  return pairwise(*this, other,
                  [](Piece a, Piece b) { return Piece{(a.low.mirror() + b.low.mirror()).mirror(), a.high + b.high}; });
}

template <class Word>
BasicIntervalSet<Word> BasicIntervalSet<Word>::maximum(const BasicIntervalSet& other) const {
  return pairwise(*this, other,
                  [](Piece a, Piece b) { return Piece{std::max(a.low, b.low), std::max(a.high, b.high)}; });
}

template <class Word>
BasicIntervalSet<Word> BasicIntervalSet<Word>::co_maximum(const BasicIntervalSet& other) const {
  return pairwise(*this, other,
                  [](Piece a, Piece b) { return (a & b).empty() ? a : Piece{BasicCut<Word>::below(0), a.high}; });
}

template class BasicIntervalSet<Ticks>;
template class BasicIntervalSet<Int128>;

}  // namespace taut::inline base
