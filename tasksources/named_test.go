package tasksources_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/tasksources"
)

func ExampleNewSource() {
	sensor := tasksources.NewSource("sensor")
	a := agent.New(agent.Options{})
	a.Tasks.Queue(sensor).Priority = tasksources.High
	a.QueueTask(tasksources.Networking, "response", func() { fmt.Println("response") })
	a.QueueTask(sensor, "reading", func() { fmt.Println("reading of the", sensor) })
	_ = a.Run()
	// Output:
	// reading of the sensor
	// response
}

func TestANameHasOneSource(t *testing.T) {
	audio := tasksources.NewSource("audio")
	if audio != tasksources.NewSource("audio") || audio == tasksources.NewSource("video") {
		t.Error("sources must be equal when their names are")
	}
	if got := tasksources.NewSource("timer"); got != tasksources.Timer {
		t.Errorf("the name of a standard source gave %d", got)
	}
}

func TestASourceNeedsNoName(t *testing.T) {
	const mine tasksources.Source = 40
	j := start(agent.Rules{})
	j.queue(mine, mine.String())
	j.expect(t, "source 40@0s")
}

func TestANewSourceKeepsOnlyItsOwnOrder(t *testing.T) {
	run := func(chooser core.Chooser) (order string) {
		a := agent.New(agent.Options{Chooser: chooser})
		a.QueueTask(tasksources.NewSource("audio"), "a", func() { order += "a" })
		a.QueueTask(tasksources.NewSource("audio"), "b", func() { order += "b" })
		a.QueueTask(tasksources.NewSource("video frame"), "v", func() { order += "v" })
		_ = a.Run()
		return order
	}
	found := map[string]bool{}
	for _, outcome := range explore.Search(context.Background(), run, explore.Options{}).Outcomes {
		replay, err := explore.NewReplay(outcome.Schedule)
		if err != nil {
			t.Fatal(err)
		}
		found[run(replay)] = true
	}
	if len(found) != 3 || !found["abv"] || !found["avb"] || !found["vab"] {
		t.Errorf("got the orders %v", found)
	}
}

func TestRankedSources(t *testing.T) {
	audio := tasksources.NewSource("audio")
	policy := tasksources.Ranked{audio, tasksources.Timer}
	j := &journal{Agent: agent.New(agent.Options{Profile: agent.Profile{Policy: policy}})}
	j.queue(tasksources.Networking, "response")
	j.queue(tasksources.UserInteraction, "click")
	j.queue(tasksources.Timer, "timer")
	j.queue(audio, "audio")
	j.expect(t, "audio@0s timer@0s response@0s click@0s")
}
