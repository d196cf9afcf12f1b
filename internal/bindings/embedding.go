package bindings

import (
	"encoding/json"

	"github.com/loopsim/loopsim/internal/js/engine"
)

// Eval runs a script from inside a task, and returns its value as JSON. undefined gives null.
func (r *Realm) Eval(url, script string) (result json.RawMessage, err error) {
	r.agent.Call(func() {
		thrown, threw := r.rt.Try(func() {
			v := r.rt.Run(engine.Source{URL: url, Text: script})
			result = json.RawMessage(stringOr(r.rt.Builtin("JSON").Invoke("stringify", v), "null"))
		})
		if threw {
			e := r.exception(thrown, nil)
			e.Value = nil
			err = e
		}
	})
	if stopped := r.agent.Err(); stopped != nil {
		return nil, stopped
	}
	return result, err
}

// Guard runs the agent through drive. The engine can fail outside any script
// only once the page has been stopped for lack of memory, and Guard ends that quietly.
func (r *Realm) Guard(drive func()) {
	if r.agent.Err() == nil {
		engine.Shield(drive)
	}
}
