import type { ConfigChange } from '../config/config-text';
import { modeVerdicts, type SchemaReport } from '../schemas/services/schema-report';
import { rolloutOrders, type SchemaSettings } from '../schemas/settings';
import { rolloutAdvice } from '../schemas/wording';
import { folderOf, relativePath } from '../workspace/paths';
import type { SchemaChoice, SchemaMenu } from './protocol';
import type { Snapshot } from './snapshot';

export function schemaMenuOf(report: SchemaReport, configFile: string, snapshot: Snapshot): SchemaMenu {
  const { provenance, lastText, rollout, settings } = report;
  const path = relativePath(folderOf(configFile), report.file);
  const declaring = (declared: SchemaSettings): ConfigChange => ({ kind: 'schema', path, settings: declared });
  const modes = modeVerdicts(report).map(({ mode, verdict, promise }): SchemaChoice => ({
    label: mode,
    description: `${verdict} · ${promise}`,
    isCurrent: mode === report.mode,
    change: declaring({ compatibility: mode }),
  }));
  const rollouts = rolloutOrders.map((order): SchemaChoice => ({
    label: order,
    description: rolloutAdvice[order] + (rollout === 'either' || rollout === order ? '' : ' · unsafe for this change'),
    isCurrent: order === settings.rollout,
    change: declaring({ rollout: order }),
  }));
  const baseline =
    'against' in provenance && lastText !== undefined ? { label: provenance.against, text: lastText } : undefined;
  return { baseline, configUri: snapshot.uriOf(configFile), modes, rollouts };
}
