package scripting

import (
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/lazy"
)

var asyncGenerator = lazy.Regexp(`\basync(\s+function)?\s*\*`)

// noteOwnJobs raises a gap if the profile's browser has its own order of jobs for what a script seems to use.
func noteOwnJobs(g *agent.Global, source Source) {
	if g.Agent.Profile().Rules.OwnAsyncJobs && asyncGenerator().MatchString(source.Text) {
		g.Loop.Gap("jobs", "This browser takes more promise jobs for an async generator than the model does")
	}
}

// noteOwnModuleOrder does so for a graph whose evaluation did not end with its microtasks, and so awaits a task.
func noteOwnModuleOrder(g *agent.Global, m *Module) {
	if g.Agent.Profile().Rules.OwnAsyncJobs && len(m.Dependencies) > 0 {
		g.Loop.Gap("jobs", "This browser holds later modules back for a top-level await, which the model does not")
	}
}
