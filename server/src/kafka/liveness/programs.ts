import type { EntryFlow } from '../../engine/entries';
import type { Evaluated } from '../application';

/** The process begins with this entry point, and ends with it. */
export function isProgram({ fn }: EntryFlow, { index, isCommand }: Evaluated): boolean {
  if (!fn) return false;
  return fn.name.toLowerCase() === 'main' || fn === index.modules.module(fn.at.file)?.main || isCommand?.(fn) === true;
}
