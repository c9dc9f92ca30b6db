#!/bin/bash
# The real pre-commit runs the project's hook, with the taut on the PATH, whenever something is committed.
source "$(dirname "$0")/common.sh"

export PRE_COMMIT_HOME=$work/cache GIT_CONFIG_GLOBAL=$work/git-config
git config --global user.name test
git config --global user.email test@example.org
git config --global init.defaultBranch main
git init -q hooks
cp "$source_folder/.pre-commit-hooks.yaml" hooks
git -C hooks add .
git -C hooks commit -qm "The hooks"
pre-commit validate-manifest hooks/.pre-commit-hooks.yaml

git init -q documents
cd documents
cat >.pre-commit-config.yaml <<END
repos:
  - repo: $work/hooks
    rev: $(git -C "$work/hooks" rev-parse HEAD)
    hooks:
      - id: taut-installed
END
echo '# No diagram' >README.md
printf '@startuml\nclass Car\n@enduml\n' >classes.puml
cat >design.md <<'END'
```mermaid
sequenceDiagram
a->>b: ask
%% taut: delay [1,3]; label ask; require answer: time ask to ask [0,2]
```
END
pre-commit install
git add .
if git commit -m "Too slow" >"$work/said" 2>&1; then
  echo "the hook let a late answer through" >&2
  exit 1
fi
expect '^design.md:4:34: fails: requirements: .*answer must be in' cat "$work/said"

sed -i 's/\[1,3\]/[1,2]/' design.md
git add .
git commit -m "In time" >"$work/said" 2>&1
expect '^taut\.*Passed$' cat "$work/said"
