package link

// Await runs a function that writes, and waits for it only until the store stalls.
// The function then goes on by itself, so it must share nothing with the caller.
func (l *Link) Await(run func() error) error {
	answering := l.Answering()
	if answering.Err() != nil {
		return errUnavailable
	}
	done := make(chan error, 1)
	go func() { done <- run() }()
	select {
	case err := <-done:
		return err
	case <-answering.Done():
		return errUnavailable
	}
}

// Closed returns a channel that is closed when the link is.
func (l *Link) Closed() <-chan struct{} { return l.ctx.Done() }
