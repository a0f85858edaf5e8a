#!/usr/bin/env node
import { reportError, run } from './program';
import { UsageError } from './terminal';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // `oncewise check | head` closes the pipe early.
  if (error.code !== 'EPIPE')
    process.exitCode = reportError(new UsageError(`Cannot write the report: ${error.message}`));
});

void run();
