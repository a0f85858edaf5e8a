import { execute, writeFiles, type Language } from '../language';
import { compose } from '../printers/compose';
import { Python } from '../printers/python';

export const python: Language = {
  name: 'python',
  sourceFile: 'main.py',
  project: { 'pyproject.toml': '[project]\nname = "orders"\ndependencies = ["confluent-kafka"]\n' },
  print: (program) => compose(program, new Python(program)),
  run(texts, folder) {
    const sources = texts.map((text) => text.replaceAll(/timeout=(\d+)/g, 'timeout=limit($1)'));
    writeFiles(folder, { 'programs.json': JSON.stringify(sources) });
    execute(folder, 'python3', ['-B', 'run.py']);
  },
};
