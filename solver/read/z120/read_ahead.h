// Lets other threads read the text that lies ahead, in pieces.
//
// Where a piece begins is a guess, which may even lie in a comment. So the reader takes a piece only if it comes to its
// very first token between two statements, and otherwise reads that text itself. The same goes for a piece that has an
// error. The result is therefore the same as without pieces, and so is every message.
#pragma once

#include <memory>

#include "read/z120/context.h"
#include "text/pieces.h"

namespace taut::read::z120 {

template <class Result>
class ReadAhead {
 public:
  struct Piece {
    std::uint32_t offset = 0;
    std::unique_ptr<Context> context;  // null if the piece is of no use
    Result result{};
  };

  explicit ReadAhead(Context& whole) : whole_(whole) {}

  // `read` takes a piece's context and result, and says whether the piece stands by itself. No piece is tried behind
  // one in which it stops at `ending`, if that is given.
  template <class Read>
  void start(std::span<const text::Cursor> texts, std::string_view ending, Read read) {
    declarations_ = whole_.constants.declarations();
    pieces_.clear();
    pieces_.resize(texts.size());
    next_ = 0;
    std::atomic<std::size_t> last = SIZE_MAX;
    whole_.control()->workers().for_each(texts.size(), [&](std::size_t index) {
      if (index > last) return;
      Piece& piece = pieces_[index];
      try {
        auto context = std::make_unique<Context>(whole_, texts[index]);
        piece.offset = context->scanner.offset();
        const bool is_whole = read(*context, piece.result) && context->scanner.at_end();
        if (!ending.empty() && context->scanner.sees(ending)) last = std::min<std::size_t>(last, index);
        if (is_whole && context->constants.declarations() == declarations_) piece.context = std::move(context);
      } catch (const InputError&) {
        piece.context = nullptr;
      }
    });
    std::erase_if(pieces_, [](const Piece& piece) { return !piece.context; });
    reserve(whole_.document.declarations.written,
            [](Piece& own) { return own.context->document.declarations.written.size(); });
  }

  // Makes room for as many more items as `count` finds in the pieces, and for what lies between those.
  template <class Item, class Count>
  void reserve(std::vector<Item>& items, Count count) {
    std::size_t size = items.size();
    for (Piece& piece : pieces_) size += count(piece);
    if (size > items.capacity()) items.reserve(std::max(size + (size / 8), 2 * items.capacity()));
  }

  // The piece that begins where the reader is, if there is one. It lives until the next call.
  Piece* take() {
    const std::uint32_t here = whole_.scanner.offset();
    for (; next_ < pieces_.size() && pieces_[next_].offset < here; ++next_) pieces_[next_] = {};
    const bool is_here = next_ < pieces_.size() && pieces_[next_].offset == here;
    return is_here && whole_.constants.declarations() == declarations_ ? &pieces_[next_] : nullptr;
  }

 private:
  Context& whole_;
  std::size_t declarations_ = 0;
  std::vector<Piece> pieces_;
  std::size_t next_ = 0;
};

}  // namespace taut::read::z120
