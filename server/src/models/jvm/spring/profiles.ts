/** Whether a profile expression holds, such as `prod`, `!test` or `cloud & (eu | us)`. Spring lets no `&` and `|` mix without brackets. */
export function matchesProfiles(expression: string, active: readonly string[]): boolean {
  const tokens: string[] = expression.match(/[!&|()]|[^\s!&|()]+/g) ?? [];
  function operand(): boolean {
    const token = tokens.shift() ?? '';
    return token === '!' ? !operand() : token === '(' ? sequence() : active.includes(token);
  }
  function sequence(): boolean {
    let holds = operand();
    for (let token = tokens.shift(); token === '&' || token === '|'; token = tokens.shift()) {
      const next = operand();
      holds = token === '&' ? holds && next : holds || next;
    }
    return holds;
  }
  return sequence();
}
