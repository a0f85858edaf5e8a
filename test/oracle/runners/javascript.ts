import { execute, writeFiles, type Language } from '../language';
import { compose } from '../printers/compose';
import { JavaScript } from '../printers/javascript';

export const javascript: Language = {
  name: 'javascript',
  sourceFile: 'index.js',
  project: { 'package.json': '{ "private": true, "main": "index.js", "dependencies": { "kafkajs": "2.2.4" } }' },
  print: (program) => compose(program, new JavaScript(program)),
  run(texts, folder) {
    writeFiles(folder, { 'programs.json': JSON.stringify(texts) });
    execute(folder, process.execPath, ['run.mjs']);
  },
};
