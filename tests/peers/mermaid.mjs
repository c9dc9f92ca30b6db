// Prints what Mermaid's parser reads in each file, in the records that compare.py describes.
// Usage: node mermaid.mjs NODE_MODULES FILE...
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [modules, ...files] = process.argv.slice(2);
const parser = resolve(modules, '@mermaid-js/diagram-sequence/dist/parser/index.js');
const { parseSequence } = await import(pathToFileURL(parser));
const record = (...fields) => console.log(fields.join('\t'));

function print(statements) {
  for (const item of statements) {
    if (item.kind === 'message') {
      const [from, to] = item.arrow.includes('reverse') ? [item.to, item.from] : [item.from, item.to];
      const flags = (item.arrow.includes('cross') ? 'x' : '') + (item.arrow.includes('bidirectional') ? '=' : '');
      record('arrow', from, flags, item.text, to);
    } else if (item.kind === 'note') {
      record('note', new Set(item.participants).size === 1 ? item.participants[0] : '', '', item.text);
    } else if (item.kind === 'rect') {
      print(item.statements);
    } else if (item.kind === 'fragment') {
      item.sections.forEach((section, index) => {
        index === 0 ? record('open', item.fragment) : record('else');
        print(section.statements);
      });
      record('end');
    }
  }
}

for (const file of files) {
  record('file');
  const { model, diagnostics } = parseSequence(readFileSync(file, 'utf8'));
  if (!model || diagnostics.some((diagnostic) => diagnostic.severity === 'error')) {
    record('rejected');
    continue;
  }
  for (const party of model.participants) record('party', party.id, party.label);
  print(model.statements);
}
