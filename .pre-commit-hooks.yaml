# docs/repositories.md says how to use these.
- id: taut
  name: taut
  description: Check the timing of sequence diagrams. The first run compiles Taut.
  entry: taut check --quiet --pass-over
  language: python
  files: &diagrams (?i)\.(md|markdown|mdx|adoc|asciidoc|rst|mmd|mermaid|puml|plantuml|pu|wsd|msc|mscgen|xu|mpr|z120|dox|h|hh|hpp|hxx|c|cc|cpp|cxx|cs|java)$
- id: taut-installed
  name: taut
  description: Check the timing of sequence diagrams, with the taut that is on the PATH.
  entry: taut check --quiet --pass-over
  language: system
  files: *diagrams
