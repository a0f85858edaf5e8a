import { Dialect, type Handlers } from './dialect';
import { code } from './text';

/** The syntax that C#, Java and JavaScript share. */
export abstract class BraceDialect extends Dialect {
  protected abstract readonly variable: string;
  protected readonly betweenClauses: string = ' ';
  protected abstract catchClause(handlers: Handlers): string;

  protected block(head: string, body: string): string {
    return code`
      ${head} {
          ${body}
      }`;
  }

  statement(expression: string): string {
    return `${expression};`;
  }

  not(condition: string): string {
    return `!${condition}`;
  }

  declare(name: string, value: string): string {
    return `${this.variable} ${name} = ${value};`;
  }

  when(condition: string, body: string): string {
    return this.block(`if (${condition})`, body);
  }

  loopWhile(condition: string, body: string): string {
    return this.block(`while (${condition})`, body);
  }

  loopAttempts(counter: string, body: string): string {
    return this.block(`for (${this.variable} ${counter} = 1; ${counter} <= 3; ${counter}++)`, body);
  }

  guard(handlers: Handlers): string {
    const { call, fail, always } = handlers;
    const clauses = [
      this.block('try', call),
      fail && this.block(this.catchClause(handlers), fail),
      always && this.block('finally', always),
    ];
    return clauses.filter(Boolean).join(this.betweenClauses);
  }
}
