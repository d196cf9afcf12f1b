package eventloop

// AfterTask adds steps to the end of every task, after its microtasks. They must run no callback.
func (l *Loop) AfterTask(steps func()) { l.afterTask = append(l.afterTask, steps) }

// FinishTask runs the steps given to [Loop.AfterTask].
func (l *Loop) FinishTask() {
	for _, steps := range l.afterTask {
		steps()
	}
}

// AfterExit adds steps to run when the loop has been stopped for good, and none of its code is running.
func (l *Loop) AfterExit(steps func()) { l.afterExit = append(l.afterExit, steps) }

// Exit runs the steps given to [Loop.AfterExit], once.
func (l *Loop) Exit() {
	steps := l.afterExit
	l.afterExit = nil
	for _, step := range steps {
		step()
	}
}
