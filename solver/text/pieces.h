// Cuts a long text into pieces of whole lines, for several threads to read.
#pragma once

#include "text/cursor.h"

namespace taut::text {

inline constexpr std::size_t kPieceBytes = 16'384;

// Where in these lines a piece had best begin: at the start of one of them, or nowhere.
using FindBorder = std::size_t (*)(std::string_view lines);

// Covers about so many bytes from the cursor on, which must have a control.
std::vector<Cursor> cut_into_pieces(const Cursor& text, std::size_t bytes, FindBorder find_border);

// The start of the first line that passes the test, or `npos`. The test gets it without its blanks.
std::size_t find_line(std::string_view lines, bool (*test)(Cursor line));

}  // namespace taut::text
