// The variables, functions and procedures of PlantUML's preprocessor, and their use in expressions and in text.
//
// As in PlantUML, a name is replaced wherever it stands as a word, also within labels, and a `!define` without
// parameters is a variable.
#pragma once

#include "read/macros/values.h"
#include "read/sequence/plantuml_lines.h"
#include "text/nesting.h"

namespace taut::read::macros {

using Lines = std::span<const sequence::PlantUmlLine>;

struct File {
  std::filesystem::path path;
  std::string_view shown;  // empty for the file that is being read
};

struct Definition {
  enum class Kind : std::uint8_t {
    procedure,  // draws the lines of its body
    function,   // runs them up to a `!return`
    formula,    // a function on one line
    text,       // a `!define` with parameters
  };
  struct Parameter {
    std::string_view name;
    std::optional<Value> usual;
  };

  Kind kind;
  bool is_unquoted;  // its arguments are text, and no expressions
  const File* file;
  std::vector<Parameter> parameters{};
  Lines body{};
  text::Cursor rest{};  // of the line of its head
};

// What carries out the lines.
class Runner {
 public:
  // Returns the value of a `!return`, if one ends it.
  virtual std::optional<Value> run_body(const Definition& definition, Position call) = 0;
  // The lines that are drawn next begin with this text.
  virtual void begin_line(std::string text) = 0;
  virtual void spend(std::size_t bytes, Position position) = 0;

 protected:
  ~Runner() = default;
};

// All of these throw InputError or Undecided.
class Macros {
 public:
  enum class Reach : std::uint8_t { usual, local, global };

  explicit Macros(Runner& runner) : runner_(runner) {}

  void set(std::string_view name, Value value, Reach reach);
  void forget(std::string_view name);
  [[nodiscard]] const Value* variable(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const {
    return variable(name) != nullptr || definitions_.contains(name);
  }
  // The text begins with its name and parameters.
  void define(text::Cursor head, Definition definition);

  // All of the text is one expression. With `asks_for_names`, a name says whether it is defined, as in `!ifdef`.
  Value evaluate(const text::Cursor& expression, bool asks_for_names = false);

  struct Expanded {
    std::string text;
    bool follows_call = false;  // the text is what stood behind a procedure, which has drawn the rest
  };
  Expanded expand(const text::Cursor& text);

  [[nodiscard]] text::Level nest(Position position) { return {depth_, limit("nesting"), position}; }

 private:
  class Evaluator;
  struct Argument {
    std::string_view name;
    Value value;
  };
  using Variables = std::map<std::string, Value, std::less<>>;

  [[nodiscard]] bool is_callable(std::string_view name) const {
    return name.starts_with('%') || definitions_.contains(name);
  }
  // The longest name with which the text begins that is a variable, or that can be called and has its bracket.
  [[nodiscard]] std::string_view name_in(std::string_view text) const;
  // These take the text from behind the name. Nothing comes of a procedure.
  Value select(Value value, text::Cursor& rest);
  std::optional<Value> call(std::string_view name, text::Cursor& rest);
  std::optional<Value> invoke(std::string_view name, std::vector<Argument> arguments, Position position);
  std::optional<Value> invoke_built_in(std::string_view name, std::vector<Argument> arguments, Position position);

  Runner& runner_;
  Variables globals_;
  std::vector<Variables> locals_;  // by call
  std::map<std::string, std::vector<std::shared_ptr<const Definition>>, std::less<>> definitions_;
  std::size_t depth_ = 0;
};

}  // namespace taut::read::macros
