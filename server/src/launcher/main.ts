#!/usr/bin/env node
// Built as dist/cli.js and as dist/server-worker.js. Each starts the bundle of its own name.
import { launch } from './bundle';

launch(__filename.replace(/\.js$/, '.bundle.js'));
