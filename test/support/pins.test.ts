import { expect, test } from 'vitest';
import { losingWorker } from '../cli/samples';
import { faultsOf } from './judge-case';
import { takePins } from './pins';

const faultsWith = (pins: Record<number, string>) => {
  const text = losingWorker
    .split('\n')
    .map((line, index) => (pins[index + 1] ? `${line} // <- ${pins[index + 1]}` : line));
  return faultsOf({ name: 'pinned', wanted: {}, ...takePins({ 'Worker.cs': text.join('\r\n') }) });
};

test('pins on the right lines pass', async () => {
  expect(await faultsWith({ 12: 'at-most-once', 13: 'unawaited-handler' })).toEqual([]);
});

test('a pin on another line, or for another mode, fails', async () => {
  expect(await faultsWith({ 12: 'at-least-once', 14: 'unawaited-handler' })).toEqual([
    'no at-least-once at Worker.cs:12',
    'no unawaited-handler at Worker.cs:14',
    'unpinned at-most-once at Worker.cs:12',
    'unpinned unawaited-handler at Worker.cs:13',
  ]);
});
