// Which comments are meant for Taut.
#include "formats/sequence/builder.h"

namespace taut::sequence {

void Builder::comment(Cursor text) {
  text.take(0);
  if (!text.accept_word("taut") || !text.accept(":")) return;
  for (Scanner scanner = text.scanner(file_); !scanner.at_end();) {
    if (scanner.accept(';') || scanner.accept('\n')) continue;
    read_annotation(scanner);
    if (!scanner.at_end() && scanner.peek() != ';' && scanner.peek() != '\n')
      scanner.fail_expecting("`;` or the end of the comment");
  }
}

}  // namespace taut::sequence
