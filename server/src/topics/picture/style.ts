/** The picture's looks. The editor's page gives it the theme's colours; a file has its own. */

export type Palette = Record<
  'paper' | 'ink' | 'faint' | 'line' | 'topic' | 'loses' | 'drops' | 'keeps' | 'unknown' | 'font',
  string
>;

export const filePalette: Palette = {
  paper: '#ffffff',
  ink: '#1f2328',
  faint: '#57606a',
  line: '#7d8590',
  topic: '#0b5cad',
  loses: '#c4151c',
  drops: '#8a5d00',
  keeps: '#1a7335',
  unknown: '#57606a',
  font: 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif',
};

/** Every rule is under `.topic-map`, so that the picture can stand inside another page. */
export function styleOf(palette: Palette): string {
  const { paper, ink, faint, line, topic, font } = palette;
  const standings = (['loses', 'drops', 'keeps', 'unknown'] as const).flatMap((standing) => [
    `.${standing} .box { stroke: ${palette[standing]}; fill: ${palette[standing]} }`,
    `.${standing} .verdict { fill: ${palette[standing]} }`,
  ]);
  const rules = [
    `text { font-family: ${font}; font-size: 12px; fill: ${faint} }`,
    `.title { font-size: 13px; font-weight: 600; fill: ${ink} }`,
    `.verdict { font-weight: 600 }`,
    `.paper { fill: ${paper} }`,
    `.service rect { fill: ${ink}; fill-opacity: 0.04; stroke: ${line}; stroke-opacity: 0.6 }`,
    `.service .title { fill: ${faint} }`,
    `.box { fill: ${ink}; fill-opacity: 0.07; stroke: ${line}; stroke-width: 1.2 }`,
    `.topic .box { fill: ${topic}; stroke: ${topic} }`,
    `.retry .box, .dead-letter .box, .unseen .box { fill: ${paper}; stroke: ${line}; stroke-dasharray: 5 3 }`,
    `.unseen .title { font-style: italic; font-weight: 400; fill: ${faint} }`,
    ...standings,
    `.loses .box { stroke-width: 2.5 }`,
    `.unknown .box { stroke-dasharray: 2 3 }`,
    `.row { fill: ${paper}; fill-opacity: 0 }`,
    `.edge { fill: none; stroke: ${line}; stroke-width: 1.2 }`,
    `.edge.transactional { stroke-width: 3 }`,
    `.edge.aside { stroke-dasharray: 5 3 }`,
    `marker path { fill: ${line} }`,
  ];
  return rules.map((rule) => rule.replace(/(^|, )(?=[^{}]*\{)/g, '$1.topic-map ')).join('\n');
}
