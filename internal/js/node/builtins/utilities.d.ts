interface Host {
  utilities(): {
    /** What an object's internal slots make it, such as 'Map' or 'Proxy'. A primitive has ''. */
    kind(value: unknown): string;
    /** Like format, with the options of util.inspect. */
    formatWith(options: object, ...values: unknown[]): string;
    /** Makes all printing follow an object's options from now on. */
    useInspectDefaults(options: object): void;
    /** The text of the line that a script is on, if that is in a file. */
    callSite(): { line: string; column: number } | undefined;
    /** The frames of the running scripts, innermost first, and without those of built-in modules. */
    callers(limit: number): object[];
    domainToUnicode(domain: string): string;
  };
}
