/** Ends an analysis whose texts have changed meanwhile. What it had finished is kept for the next one. */
export class Interruption extends Error {}
