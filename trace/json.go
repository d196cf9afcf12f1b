package trace

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
)

// payloads has a value of each type of payload.
var payloads = []Payload{
	TaskStart{}, TaskEnd{}, Microtask{}, Callback{}, Request{}, Sample{}, Calls{}, Frame{}, FrameSkipped{},
	Style{}, Layout{}, LargestPaint{}, LayoutShift{}, PaintGap{}, Input{}, Console{}, Error{}, Gap{}, Mark{}, Choice{},
	UserTiming{}, CompositorFrames{},
}

type jsonEvent struct {
	Kind     string          `json:"kind"`
	Time     time.Duration   `json:"timeNs"`
	Agent    int             `json:"agent,omitzero"`
	Task     uint64          `json:"task,omitzero"`
	Site     *Site           `json:"site,omitzero"`
	Document *Document       `json:"document,omitzero"`
	Data     json.RawMessage `json:"data"`
}

// MarshalJSON writes the event with its [Event.Kind]. Times are whole nanoseconds.
func (e Event) MarshalJSON() ([]byte, error) {
	if e.Data == nil {
		return nil, errors.New("trace: the event has no data")
	}
	data, err := json.Marshal(e.Data)
	if err != nil {
		return nil, err
	}
	return json.Marshal(jsonEvent{e.Kind(), e.Time, e.Agent, e.Task, e.Site, e.Document, data})
}

// UnmarshalJSON reads what [Event.MarshalJSON] writes.
func (e *Event) UnmarshalJSON(text []byte) error {
	var j jsonEvent
	if err := json.Unmarshal(text, &j); err != nil {
		return err
	}
	i := slices.IndexFunc(payloads, func(p Payload) bool { return p.kind() == j.Kind })
	if i < 0 {
		return fmt.Errorf("trace: unknown kind of event %q", j.Kind)
	}
	data := reflect.New(reflect.TypeOf(payloads[i]))
	if err := json.Unmarshal(j.Data, data.Interface()); err != nil {
		return fmt.Errorf("trace: the data of the %q event: %w", j.Kind, err)
	}
	*e = Event{j.Time, j.Agent, j.Task, j.Site, j.Document, data.Elem().Interface().(Payload)}
	return nil
}
