import { functionsUsing, type CallSite } from '../../../index/callers';
import type { ProgramIndex } from '../../../index/program-index';
import { holdsAny } from '../../../index/text-search';
import { functionsOf } from '../../../ir/walk';
import type { Framework } from '../../model/hosted/description';
import { FrameworkModel, marksOn } from '../../model/hosted/framework-model';
import { partFor } from '../../model/hosted/handler-arguments';
import { changeLayeredSetting } from '../../model/hosted/layered-settings';
import type { ClientProfile, SettingSpec } from '../profile';
import { noTypes } from '../tables';
import { platformOf } from './platforms';

/** How many levels of callers are searched for the code that sets a framework up, and for code that sends. */
const CALLER_DEPTHS = { setup: 3, send: 1 };

function callSitesOf(framework: Framework, index: ProgramIndex): CallSite[] {
  const { handlers, setup, producers = [] } = framework;
  const filesWith = (words: readonly string[]) =>
    [...new Set(words.flatMap((word) => index.filesWith(word)))].filter(
      (file) => (index.application.checks?.(file) ?? true) && !index.libraryOf(file),
    );
  const using = (words: readonly string[], names: readonly string[]) =>
    filesWith(words).flatMap((file) => functionsUsing(index, file, names));

  const registrations = handlers.flatMap((sign) => ('registration' in sign ? sign.registration : []));
  const setups = [...(setup?.starts ?? []), ...registrations];
  const marks = handlers.flatMap((sign) =>
    'annotation' in sign ? sign.annotation : 'method' in sign ? sign.method : [],
  );
  const marked = filesWith(marks)
    .flatMap((file) => index.modules.module(file) ?? [])
    .flatMap(functionsOf)
    .filter((fn) => marksOn(framework, fn, index).length > 0);
  const senders = producers.flatMap(({ types = [], madeBy, sends = {}, transactions = [], annotation }) => {
    const declared = filesWith(annotation === undefined ? [] : [annotation])
      .flatMap((file) => index.modules.module(file)?.types ?? [])
      .filter(({ annotations }) => annotations?.some(({ name }) => name === annotation));
    const callers = declared.flatMap(({ name, methods }) =>
      using(
        [name],
        methods.map((fn) => fn.name),
      ),
    );
    // What a set-up call gives is passed around without its type being named.
    const names = [...Object.keys(sends), ...transactions];
    return [...using([...types, ...(madeBy ? names.map((name) => `.${name}(`) : [])], names), ...callers];
  });
  // A decorator is run by the function or the module in which it stands.
  const { decorators = [] } = setup ?? {};
  const defining = filesWith(decorators)
    .flatMap((file) => index.modules.module(file) ?? [])
    .flatMap(functionsOf)
    .filter(({ at }) => decorators.some((name) => index.source(at).includes(`.${name}`)));
  return [
    ...[...using(setups, setups), ...defining].map((fn) => ({ fn, depth: CALLER_DEPTHS.setup, isSetup: true })),
    ...marked.map((fn) => ({ fn, depth: 0, isListener: true })),
    ...senders.map((fn) => ({ fn, depth: CALLER_DEPTHS.send, isMinor: true })),
  ];
}

function settingsOf({ client, settings = [] }: Framework): SettingSpec[] {
  const isOwn = (spec: (typeof settings)[number]): spec is SettingSpec =>
    client.settings.every(({ key }) => key !== spec.key);
  return [
    ...client.settings.map((spec) => ({ ...spec, ...settings.find(({ key }) => key === spec.key) })),
    ...settings.filter(isOwn),
  ];
}

/** The profile under which a framework's consumers and producers are judged. */
export function profileOf(framework: Framework): ClientProfile {
  const { id, client, namespaces } = framework;
  const namesIt = holdsAny(namespaces);
  const profile: ClientProfile = {
    ...client,
    id,
    namespaces,
    isUsedIn: ({ application, modules }) => application.files.some((file) => modules.passes(file, namesIt)),
    settings: settingsOf(framework),
    pollSkipsBadRecord: false,
    // The client's own profile knows its types, its builders and its failures.
    types: { ...noTypes, record: client.types.record, partition: client.types.partition },
    builderCalls: {},
    distinctive: { consumer: [], producer: [] },
    failures: [],
    // The framework builds, flushes and closes the clients.
    checks: {},
    phrases: { ...client.phrases, deadLetters: undefined, override: undefined },
    valueParameterOf: (params) => params.find((param) => partFor(framework, param) === 'payload'),
    callSites: { narrow: () => [], find: (index) => callSitesOf(framework, index) },
    extension: () => new FrameworkModel(framework, profile, platformOf(client)),
    changeSetting: changeLayeredSetting,
    ...framework.profile,
  };
  return profile;
}
