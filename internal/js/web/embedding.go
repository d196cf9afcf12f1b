package web

import (
	"encoding/json"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// Eval runs a script from inside a task, and returns its value as JSON. undefined gives null.
func (r *Realm) Eval(url, script string) (result json.RawMessage, err error) {
	r.loop.Call(func() {
		thrown, threw := r.rt.Try(func() {
			v := r.rt.Run(engine.Source{URL: url, Text: script})
			result = json.RawMessage(webidl.StringOr(r.rt.Builtin("JSON").Invoke("stringify", v), "null"))
		})
		if threw {
			e := r.exception(thrown, nil)
			e.Value = nil
			err = e
		}
	})
	if stopped := r.loop.Err(); stopped != nil {
		return nil, stopped
	}
	return result, err
}

// Drive runs the agent through drive. The engine can fail outside any script
// only once the page has been stopped for lack of memory, and Drive ends that quietly.
func (r *Realm) Drive(drive func()) {
	if r.loop.Err() == nil {
		engine.Shield(drive)
	}
}
