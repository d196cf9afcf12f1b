// Sends the harness's results to the runner, which reads this script's console lines.
(() => {
  const { debug } = console, { stringify } = JSON;

  /** @param {object} message */
  const send = (message) => void debug(stringify(message));

  /**
   * @param {{name: string, status: number, message: ?string}} test
   * @returns {{name: string, status: string, message: string}}
   */
  const describe = ({ name, status, message }) => ({
    name: String(name),
    status: ['PASS', 'FAIL', 'TIMEOUT', 'NOTRUN', 'PRECONDITION_FAILED'][status],
    message: String(message ?? ''),
  });

  setup({ output: false });
  // Each result is sent as it comes, so that a page that is stopped keeps those that it has.
  add_result_callback((test) => send({ subtest: describe(test) }));
  add_completion_callback((tests, { status, message }) => send({
    done: {
      status: ['OK', 'ERROR', 'TIMEOUT', 'PRECONDITION_FAILED'][status],
      message: String(message ?? ''),
      subtests: tests.map(describe),
    },
  }));
})();
