interface Host {
  machines(): {
    /** Throws a script's syntax error. */
    check: ScriptRunner;
    thisRealm(): ScriptRealm;
    /** Makes a global object that has only the language's built-ins. It lives while that object does. */
    newRealm(): ScriptRealm;
  };
}

/** `before` and `after` wrap the text without moving it. */
type ScriptRunner = (text: string, name: string, lineOffset: number, before: string, after: string) => any;

interface ScriptRealm {
  global: any;
  run: ScriptRunner;
}
