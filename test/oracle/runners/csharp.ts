import { readdirSync } from 'node:fs';
import path from 'node:path';
import { execute, writeFiles, type Language } from '../language';
import { compose } from '../printers/compose';
import { CSharp } from '../printers/csharp';

/** Calls that block or read the clock, and cannot be hidden by a type of the same name, go to `Waits.cs`. */
const onVirtualClock = (text: string) =>
  text
    .replaceAll(/\bTask\.(Delay|WaitAll|WaitAny)\(/g, 'Waits.$1(')
    .replaceAll('Parallel.ForEach(', 'Waits.ForEach(')
    .replaceAll('.GetAwaiter().GetResult()', '.VirtualResult()')
    .replaceAll('.Wait(', '.VirtualWait(')
    .replaceAll('.WaitAsync(TimeSpan', '.VirtualWaitAsync(TimeSpan');

/** Calling the compiler directly spares MSBuild's seconds, and the restore. */
function findSdk(folder: string) {
  const [, version, sdks = ''] = /^(10\.\S+) \[(.*)\]/m.exec(execute(folder, 'dotnet', ['--list-sdks'])) ?? [];
  if (!version) throw new Error('The .NET 10 SDK is not installed.');
  const packs = path.join(sdks, '../packs/Microsoft.NETCore.App.Ref');
  const references = path.join(packs, readdirSync(packs).find((name) => name.startsWith('10.')) ?? '', 'ref/net10.0');
  return {
    compiler: path.join(sdks, version, 'Roslyn/bincore/csc.dll'),
    references: readdirSync(references)
      .filter((name) => /^System\.(Runtime|Console|Linq|Memory|Collections.*|Threading.*)\.dll$/.test(name))
      .map((name) => `-r:${path.join(references, name)}`),
  };
}

export const csharp: Language = {
  name: 'csharp',
  sourceFile: 'Program.cs',
  project: {
    'Orders.csproj':
      '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>' +
      '<ItemGroup><PackageReference Include="Confluent.Kafka" Version="2.6.0" /></ItemGroup></Project>',
  },
  print: (program) => compose(program, new CSharp(program)),
  run(texts, folder) {
    texts.forEach((text, index) => {
      const source = onVirtualClock(text).replace('namespace Acme.Orders;', `namespace Oracle.Program${index};`);
      writeFiles(folder, { [`Program${index}.cs`]: source });
    });
    const { compiler, references } = findSdk(folder);
    const flags = ['-nologo', '-warn:0', '-parallel-', '-main:Oracle.Run', '-out:oracle.dll'];
    const env = { DOTNET_gcServer: '0', DOTNET_TieredPGO: '0' };
    execute(folder, 'dotnet', [compiler, ...flags, ...references, '*.cs'], env);
    execute(folder, 'dotnet', ['oracle.dll'], env);
  },
};
