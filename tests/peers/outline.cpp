// Prints a line for each diagram file: what Taut reads in it, or why it is refused. For compare.py.
#include "support/outline.h"

#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

int main(int count, char** arguments) try {
  using namespace taut;
  for (const std::string path : std::span(arguments + 1, count - 1)) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    test::DiagramReader read = read::sequence::read_mscgen;
    if (path.ends_with(".mmd")) read = read::sequence::read_mermaid;
    if (path.ends_with(".puml")) read = read::sequence::read_plantuml;
    try {
      std::cout << test::outline(read, text.str()) << '\n';
    } catch (const InputError& error) {
      std::cout << "refused: " << error.position.line << ": " << error.what() << '\n';
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
