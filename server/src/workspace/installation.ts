// Where the files that ship with Oncewise lie. `__dirname` is dist/, since all code runs from a bundle there.
import { readFileSync } from 'node:fs';
import path from 'node:path';

export const locateWasm = (modulePath: string): string => path.join(__dirname, path.basename(modulePath));

export const shippedText = (name: string): string => readFileSync(path.join(__dirname, name), 'utf8');

export const serverWorkerFile = path.join(__dirname, 'server-worker.js');

export const layoutWorkerFile = path.join(__dirname, 'layout-worker.js');

export const lessonFolder = path.join(__dirname, '..', 'docs', 'lesson');

/** The lesson for the readers of one language, which the build writes. */
export const editionFolder = (language: string): string => path.join(__dirname, 'lesson', language);
