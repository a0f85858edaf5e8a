import { posix } from 'node:path';
import { readSettingsFile } from '../formats';
import { nodeAt, overlaid, scalar, textAt, type SettingsNode } from '../tree';
import { blocksIn, isRendered } from './helm-conditions';
import { nameOfImage, variableOf, variablesIn, type Variable, type Workload } from './workload';

/** A chart's values. Templates are not rendered: only a variable that is one plain value is followed through them. */

export const isValuesFile = (file: string): boolean => /\/values[^/]*\.ya?ml$/.test(file);

const environmentKeys = ['env', 'envs', 'environment', 'envVars', 'extraEnv', 'extraEnvs', 'extraEnvVars'];

/** `- name: X` with its `value:`, or a ConfigMap's `X:`, and then a value that is written out or is `{{ .Values.a.b }}`. */
const templatedVariable =
  /^[ \t]*(?:- name: *["']?(\w+)["']?\s+value|([A-Z]\w*_\w+)): *["']?(?:\{\{-? *\$?\.Values\.([\w.]+) *(?:\| *(?:quote|toString) *)*-?\}\}|([\w.,-]+))["']?[ \t\r]*$/gm;

function throughTemplate(file: string, text: string, values: SettingsNode): [string, Variable][] {
  const blocks = blocksIn(text, values);
  return [...text.matchAll(templatedVariable)].flatMap(
    ({ index, 0: match, 1: listed, 2: key, 3: path, 4: written = '' }) => {
      const start = index + match.lastIndexOf(written);
      const at = { file, start, end: start + written.length };
      const node = path ? nodeAt(values, ...path.split('.')) : scalar(written, at, at);
      const isSet = node && isRendered(blocks, index);
      return node && isSet !== false
        ? [variableOf(listed ?? key ?? '', isSet ? node : { ...node, text: undefined })]
        : [];
    },
  );
}

/** `templates` are those of the chart in the same folder. */
export function releasesIn(file: string, templates: readonly string[], read: (file: string) => string): Workload[] {
  const folder = posix.dirname(file);
  const rootOf = (each: string) => readSettingsFile(each, read(each)).documents[0];
  const own = rootOf(file);
  if (!own) return [];
  const values = overlaid(rootOf(`${folder}/values.yaml`), own);
  const release = (name: string, node: SettingsNode, templated: readonly [string, Variable][] = []): Workload => {
    const image = textAt(node, 'image', 'repository') ?? textAt(node, 'image', 'name') ?? textAt(node, 'image');
    const listed = environmentKeys.flatMap((key) => variablesIn(nodeAt(node, key)));
    return { file, image, names: [name, nameOfImage(image ?? '')], variables: new Map([...listed, ...templated]) };
  };
  const parts = [...values.children].filter(
    ([, node]) => nodeAt(node, 'image') ?? environmentKeys.find((key) => nodeAt(node, key)),
  );
  const chart = textAt(rootOf(`${folder}/Chart.yaml`), 'name') ?? posix.basename(folder);
  // In a chart of several services, nothing but rendering says whose a template is.
  const isOneService = !parts.some(([, node]) => nodeAt(node, 'image'));
  const templated = isOneService ? templates.flatMap((each) => throughTemplate(each, read(each), values)) : [];
  return [release(chart, values, templated), ...parts.map(([name, node]) => release(name, node))].filter(
    ({ variables }) => variables.size > 0,
  );
}
