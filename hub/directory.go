package hub

import (
	"runtime/debug"
	"sync"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// maxNotices bounds the notices in a mailbox; more are replaced by one reload.
// Other mail is bounded by its senders: a session has one request at a time.
const maxNotices = 64

// worker is a hub. Only its own goroutine calls it.
type worker interface {
	// begin comes before each lot of mail. With stale, the record may have
	// changed unannounced, or its hub's node may have been out of touch.
	begin(stale bool)
	// notice tells of another node's change.
	notice(store.Notice)
	// upkeep does what time and others' changes call for. It comes after each
	// lot of mail.
	upkeep() error
	// rest says when to run next without mail, if not 0, and whether to stay
	// in memory until then.
	rest() (wake match.Millis, stay bool)
	// retire is the last call. It must not block.
	retire()
	// dismiss sends away all the hub's sockets.
	dismiss(Cause)
}

// directory holds this node's hubs of one kind, by key. A hub has a goroutine
// only while it has work, since a parked stack is the larger part of what an
// idle match would cost.
type directory[W worker] struct {
	service *Service
	create  func(s *Service, key string) W

	mu     sync.Mutex
	boxes  map[string]*mailbox[W]
	closed bool
}

type mailbox[W worker] struct {
	key     string
	worker  W
	mail    []func(W)
	stale   bool
	pending bool // there is mail, or some other reason to run
	running bool
	// timer is set for the time in alarm, unless that is 0.
	timer *time.Timer
	alarm match.Millis
}

func newDirectory[W worker](s *Service, create func(*Service, string) W) *directory[W] {
	return &directory[W]{service: s, create: create, boxes: map[string]*mailbox[W]{}}
}

// post has the key's hub, started if need be, run a function or just its upkeep.
func (d *directory[W]) post(key string, run func(W)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	box := d.boxes[key]
	if box == nil {
		box = &mailbox[W]{key: key, worker: d.create(d.service, key)}
		d.boxes[key] = box
	}
	if run != nil {
		box.mail = append(box.mail, run)
	}
	d.wake(box)
}

// ask posts a function and waits for its answer, unless the store stalls. A
// function that has not started by then never does.
func (d *directory[W]) ask(key string, run func(W) error) error {
	answering := d.service.link.Answering()
	if answering.Err() != nil {
		return errUnavailable
	}
	answer := make(chan error, 1)
	d.post(key, func(w W) {
		err := errUnavailable
		defer func() { answer <- err }()
		if answering.Err() == nil {
			err = run(w)
		}
	})
	select {
	case err := <-answer:
		return err
	case <-answering.Done():
		return errUnavailable
	}
}

func (d *directory[W]) notify(n store.Notice) {
	d.mu.Lock()
	defer d.mu.Unlock()
	box := d.boxes[n.Key]
	switch {
	case box == nil:
		return
	case len(box.mail) < maxNotices:
		box.mail = append(box.mail, func(w W) { w.notice(n) })
	default:
		box.stale = true
	}
	d.wake(box)
}

func (d *directory[W]) resync() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, box := range d.boxes {
		box.stale = true
		d.wake(box)
	}
}

// nudge has a hub reload its record and do its upkeep.
func (d *directory[W]) nudge(key string) { d.post(key, func(w W) { w.begin(true) }) }

// look is a nudge that waits.
func (d *directory[W]) look(key string) error {
	return d.ask(key, func(w W) error {
		w.begin(true)
		return w.upkeep()
	})
}

func (d *directory[W]) size() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.boxes)
}

func (d *directory[W]) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	for _, box := range d.boxes {
		if box.timer != nil {
			box.timer.Stop()
		}
	}
}

// wake needs d.mu.
func (d *directory[W]) wake(box *mailbox[W]) {
	if box.pending = true; !box.running && !d.closed {
		box.running = true
		d.service.working.add()
		go d.run(box)
	}
}

func (d *directory[W]) run(box *mailbox[W]) {
	defer d.service.working.done()
	growStack(0)
	var (
		wake match.Millis
		stay bool
	)
	d.mu.Lock()
	defer d.mu.Unlock()
	for box.pending {
		mail, stale := box.mail, box.stale
		box.mail, box.stale, box.pending = nil, false, false
		d.mu.Unlock()
		wake, stay = d.serve(box, mail, stale)
		d.mu.Lock()
	}
	box.running = false
	if !stay {
		// Under the lock, so that its unfollow precedes a successor's follow.
		box.worker.retire()
		delete(d.boxes, box.key)
	}
	d.setTimer(box, wake, stay && wake != 0 && !d.closed)
}

func (d *directory[W]) serve(box *mailbox[W], mail []func(W), stale bool) (wake match.Millis, stay bool) {
	box.worker.begin(stale)
	for _, run := range mail {
		d.guard(box, run)
	}
	d.guard(box, func(w W) {
		if err := w.upkeep(); err != nil {
			d.service.log.Debug("upkeep failed", "key", box.key, "error", err)
		}
		wake, stay = w.rest()
	})
	return wake, stay
}

// guard confines a panic to one hub. Its sockets are sent away and a new hub
// starts from the stored record, which the panic cannot have touched.
func (d *directory[W]) guard(box *mailbox[W], run func(W)) {
	defer func() {
		if cause := recover(); cause != nil {
			d.service.Panicked(box.key, cause, debug.Stack())
			box.worker.dismiss(Broken)
			box.worker = d.create(d.service, box.key)
		}
	}()
	run(box.worker)
}

func (d *directory[W]) setTimer(box *mailbox[W], wake match.Millis, wanted bool) {
	if wanted && box.alarm != 0 && box.alarm <= wake {
		return // waking early costs less than moving the timer at every move
	}
	if box.alarm = 0; wanted {
		box.alarm = wake
	}
	wait := duration(wake - d.service.link.Now())
	switch {
	case box.timer != nil && wanted:
		box.timer.Reset(wait)
	case box.timer != nil:
		box.timer.Stop()
	case wanted:
		box.timer = time.AfterFunc(wait, func() {
			d.mu.Lock()
			defer d.mu.Unlock()
			if box.alarm = 0; d.boxes[box.key] == box {
				d.wake(box)
			}
		})
	}
}
