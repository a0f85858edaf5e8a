// For `node --require`. It writes the peak resident memory, in kilobytes, as the last line of standard error.
// With `--import`, Node would load the program through its ES module loader, which parses it twice more.
process.on('exit', () => console.error(process.resourceUsage().maxRSS));
