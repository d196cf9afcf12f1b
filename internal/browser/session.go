package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
)

// A session takes the commands of the browser, a page or a worker.
type session struct {
	ctx context.Context
	to  cdp.Session
}

type object = map[string]any

func (s session) send(method string, params object) error { return s.call(method, params, nil) }

func (s session) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(s.ctx, answerLimit)
	defer cancel()
	var answer json.RawMessage
	err := s.to.Call(ctx, method, params, &answer)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the page in Chrome gave no answer for %v", answerLimit)
	case err != nil:
		return fmt.Errorf("%s: %w", method, err)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer, result)
}

// on handles the events of one name, in order, for as long as the session lasts.
func on[E any](s session, name string, handle func(E)) {
	events, stop := s.to.Subscribe(name)
	context.AfterFunc(s.ctx, stop)
	go func() {
		for text := range events {
			var event E
			if json.Unmarshal(text, &event) == nil {
				handle(event)
			}
		}
	}()
}
