package browser

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"time"
)

//go:embed probe.js
var probeScript string

// A handle names an object of the page.
type handle string

// A remoteObject is a value of the page.
//
// https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-RemoteObject
type remoteObject struct {
	Type, Subtype, Description string
	Value                      json.RawMessage
	ObjectID                   handle
	Preview                    *struct {
		Properties []struct{ Name, Type, Value string }
	}
}

type exceptionDetails struct {
	Text      string
	Exception remoteObject
}

type evaluation struct {
	Result           remoteObject
	ExceptionDetails *exceptionDetails
}

// handles is the group of the objects that are held until the next snapshot.
const handles = "loopsim"

// document returns the top-level document.
func (t *Tab) document() (handle, error) {
	var e evaluation
	err := t.call("Runtime.evaluate", object{"expression": "document", "objectGroup": handles}, &e)
	return e.Result.ObjectID, err
}

// probe calls a method of probe.js in the window of a node. The result is plain data, a *handle or nil.
func (t *Tab) probe(node handle, method string, argument, result any) error {
	asHandle, isHandle := result.(*handle)
	var e evaluation
	err := t.call("Runtime.callFunctionOn", object{
		"objectId":            node,
		"functionDeclaration": "function (a) { return window[Symbol.for('loopsim')]." + method + "(this, a); }",
		"arguments":           []object{{"value": argument}},
		"returnByValue":       !isHandle,
		"awaitPromise":        true,
	}, &e)
	switch {
	case err != nil:
		return err
	case e.ExceptionDetails != nil:
		return fmt.Errorf("%s failed in Chrome: %s", method, FirstLine(e.ExceptionDetails.Exception.Description))
	case isHandle:
		*asHandle = e.Result.ObjectID
	case result != nil:
		return json.Unmarshal(e.Result.Value, result)
	}
	return nil
}

// retrying repeats steps that fail because a document has just been replaced.
func (t *Tab) retrying(steps func(document handle) error) (err error) {
	for start := time.Now(); ; {
		var document handle
		document, err = t.document()
		if err == nil {
			err = steps(document)
		}
		if err == nil || time.Since(start) > findLimit || t.Sleep(pollInterval) != nil {
			return err
		}
	}
}

// Idle waits until the page has shown a frame and has nothing to do, for up to a second. It returns the page's time.
func (t *Tab) Idle() (time.Duration, error) { return t.milliseconds("idle", 0) }

// Slowest returns the latency of the slowest interaction since a time of the page. The browser rounds it to 8 ms, and
// gives 0 for one under 16 ms.
func (t *Tab) Slowest(since time.Duration) (time.Duration, error) {
	return t.milliseconds("slowest", since.Milliseconds())
}

// SerializeStyles returns the cssText that each list of declarations has in the browser, sorted, since their
// order says only which was set first.
func (t *Tab) SerializeStyles(texts []string) (serialized []string, err error) {
	if len(texts) > 0 {
		err = t.retrying(func(document handle) error {
			return t.probe(document, "serializeStyles", texts, &serialized)
		})
	}
	return serialized, err
}

func (t *Tab) milliseconds(method string, argument int64) (time.Duration, error) {
	var ms float64
	err := t.retrying(func(document handle) error { return t.probe(document, method, argument, &ms) })
	return time.Duration(ms * float64(time.Millisecond)), err
}
