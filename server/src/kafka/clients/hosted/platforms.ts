import { nothing, textOf } from '../../../engine/values';
import { implicitCalls } from '../../../frontends/python/scope';
import { JavaHost } from '../../../models/jvm/host';
import { asReturned } from '../../../models/jvm/publishers';
import {
  deferredObservable,
  isObservable,
  observableOfTask,
  settle,
  subscribeBeside,
} from '../../../models/node/observables';
import { Layer, type Writer } from '../../model/hosted/layers';
import type { Platform } from '../../model/hosted/project';
import { newestAllowed, versionOf } from '../package-versions';
import type { ClientProfile } from '../profile';
import { closuresIn } from '../../../engine/contents';

/** What each ecosystem does for the frameworks in it. */

const jvm: Platform = {
  assigns: ' = ',
  quote: '"',
  version: (ev, name) => JavaHost.of(ev).versions().of(name) ?? JavaHost.of(ev).versions().inVariable(name),
  dependsOn: (ev, name) => JavaHost.of(ev).versions().mentions(name),
  builtBy: (ev, factory) => JavaHost.of(ev).beans(ev).valueOf(factory),
  under(ev, prefix) {
    const environment = JavaHost.of(ev).environment(ev);
    const { baseFile: file, hidden } = environment;
    const entries = environment
      .under(prefix)
      .map(
        ({ rest, property: { name, at, keyAt } }) =>
          [rest, { value: environment.valueOf(name) ?? nothing, at, keyAt }] as const,
      );
    const write: Writer = (name, _, value, given) => {
      if (given?.at) return [{ to: 'replace', at: given.at, text: String(value) }];
      const entry = { name: `${prefix}.${name}`, value: String(value), isKey: true };
      return file === undefined ? undefined : [{ to: 'addEntry', at: { file, start: 0, end: 0 }, ...entry }];
    };
    return new Layer(new Map(entries), { hidden, write, at: entries[0]?.[1].keyAt });
  },
  attribute(ev, written) {
    const value = ev.evaluate(written);
    const text = textOf(value);
    return text === undefined ? value : JavaHost.of(ev).environment(ev).resolve(text, written.at);
  },
  around(ev, { fns: [fn], self }, args, at, run) {
    const host = JavaHost.of(ev);
    return fn?.owner
      ? host.throughProxy(ev, fn, at, () =>
          host.retrying(ev, fn, { at, receiver: self, args }, () => asReturned(ev, fn, run())),
        )
      : run();
  },
  runAlone(ev, marked) {
    const [fn] = marked.fns;
    if (fn?.body && !ev.entered.has(fn) && !JavaHost.of(ev).enter(fn, marked.self, ev))
      ev.waitFor(ev.callBack(marked, ev.suppliedArguments(fn, marked.self), fn.at));
  },
};

const byManifests: Platform = {
  assigns: ': ',
  quote: '"',
  version: ({ index }, name) => versionOf(index, name) ?? newestAllowed(index, name),
};

const python: Platform = {
  ...byManifests,
  assigns: '=',
  definedBy: ({ name, args }) => (name === implicitCalls.definition ? closuresIn(args)[0] : undefined),
};

const node: Platform = {
  ...byManifests,
  quote: "'",
  streams: {
    of: observableOfTask,
    deferring: deferredObservable,
    has: isObservable,
    finish: (ev, result, how, at) =>
      how === 'dropped' ? subscribeBeside(ev, result, at) : settle(ev, result, { mayBeEmpty: how === 'mayBeEmpty' }),
  },
};

export function platformOf({ kinds }: ClientProfile): Platform {
  if (kinds.includes('java')) return jvm;
  if (kinds.includes('python')) return python;
  return kinds.includes('javascript') ? node : byManifests;
}
