import type { Span } from '../report/span';
import { flagsOf, indented, numbering, section, words } from '../support/outline';
import type { FlowEvent, Flow, Handler, Step } from './flow';
import { printType } from '../ir/print';
import type { AbstractLocation, Taint } from '../engine/taint';
import type { Condition, Value } from '../engine/values';

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isTaint = (value: unknown): value is Taint => isObject(value) && 'locations' in value && 'facet' in value;
const isLocation = (value: unknown): value is AbstractLocation => isObject(value) && Object.keys(value).join() === 'id';

/**
 * A flow as an outline, for `oncewise debug flow`. Locations are `c1`, variables `v1`, the assignments to them `a1`,
 * started tasks `t1` and the ends of blocks `L1`.
 */
export class FlowPrinter {
  readonly location = numbering('c');
  private readonly variable = numbering('v');
  private readonly assignment = numbering('a');
  private readonly task = numbering('t');
  private readonly label = numbering('L');

  constructor(private readonly placeOf: (at: Span) => string) {}

  flow(flow: Flow): string[] {
    return flow.flatMap((step) => this.step(step));
  }

  /** A step without the flows inside it. */
  head(step: Step): string {
    return words(this.describe(step), 'at' in step && `@${this.placeOf(step.at)}`);
  }

  handler({ types, filter, at, isImplicit, isOfValue }: Handler): string {
    const caught = types.map(printType).join(' | ');
    const flags = flagsOf({ isImplicit, isOfValue });
    return words('catch', caught, filter && `when ${this.value(filter)}`, flags, `@${this.placeOf(at)}`);
  }

  private step(step: Step): string[] {
    const head = this.head(step);
    const inside = (flow: Flow) => indented(this.flow(flow));
    switch (step.op) {
      case 'branch':
        return [head, ...inside(step.then), ...section('else', this.flow(step.otherwise))];
      case 'either':
        return [head, ...indented(step.options.flatMap((option) => ['option', ...inside(option)]))];
      case 'try':
        return [
          head,
          ...inside(step.body),
          ...step.handlers.flatMap((handler) => [this.handler(handler), ...inside(handler.body)]),
          ...section('finally', this.flow(step.cleanup)),
        ];
      default:
        return 'body' in step ? [head, ...inside(step.body)] : [head];
    }
  }

  private describe(step: Step): string {
    switch (step.op) {
      case 'event':
        return this.event(step);
      case 'set':
        return words(`set ${this.variable(step.cell)} by ${this.assignment(step.site)}`, flagsOf(step));
      case 'branch':
        return words(`if ${this.value(step.test)}`, flagsOf(step));
      case 'either':
        return words('either', step.guess && `of ${step.guess}`);
      case 'block':
      case 'jump':
        return `${step.op} ${this.label(step.label)}`;
      case 'each':
        return words(`each ${this.location(step.cursor)} in ${this.locations(step.over)}`, flagsOf(step));
      case 'throw':
        return words('throw', step.types[0], flagsOf(step));
      case 'start':
        return `start ${this.task(step.id)} ${step.name} how=${step.how}`;
      case 'join':
        return `join ${step.ids.map(this.task).join()} how=${step.how}`;
      default:
        return step.op;
    }
  }

  /** It goes by the event's properties and not by its kind, since a client model may add kinds of its own. */
  private event(event: FlowEvent): string {
    const traits = Object.entries(event).flatMap(([name, value]: [string, unknown]) => {
      const shown = name === 'op' || name === 'kind' ? undefined : this.trait(value);
      return shown === undefined ? [] : `${name}=${shown}`;
    });
    return words(event.kind, 'call' in event && event.call?.name, ...traits, flagsOf(event));
  }

  private trait(value: unknown): string | undefined {
    if (typeof value === 'string') return value.includes(' ') ? JSON.stringify(value) : value;
    if (typeof value === 'number') return String(value);
    if (isTaint(value)) return `${value.facet}(${this.locations(value.locations)})`;
    return isLocation(value) ? this.location(value) : undefined;
  }

  private locations(locations: readonly AbstractLocation[]): string {
    return locations.map(this.location).join();
  }

  private value(value: Value): string {
    if (value.kind === 'literal') return JSON.stringify(value.value);
    if (value.kind === 'test') return this.condition(value.condition);
    if (value.kind !== 'choice') return value.kind === 'object' && value.name ? `<${value.name}>` : `<${value.kind}>`;
    const { gate, options } = value;
    const each = options.map((option) => words(gate && `${this.assignment(option.site)}:`, this.value(option.value)));
    return `${gate ? this.variable(gate) : ''}{${each.join(' | ')}}`;
  }

  private condition(condition: Condition): string {
    switch (condition.is) {
      case 'not':
        return `not ${this.value(condition.of)}`;
      case 'and':
      case 'or':
        return `(${this.value(condition.left)} ${condition.is} ${this.value(condition.right)})`;
      case 'present':
        return `present(${this.locations(condition.locations)})`;
      case 'spent':
        return `spent(${words(this.variable(condition.counter), condition.rounds?.toString())})`;
      case 'faulted':
        return `faulted(${condition.ids.map(this.task).join()})`;
      case 'failure':
        return `failure(${condition.type?.name ?? condition.trait ?? ''})`;
      default:
        return condition.is;
    }
  }
}
