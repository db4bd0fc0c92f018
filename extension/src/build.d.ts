/** Set by the bundler. Without a debugger, the scripts in the page emulate what it would do. */
declare const HAS_DEBUGGER: boolean;
