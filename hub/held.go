package hub

import (
	"errors"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// kind is how one kind of record is read and mended. R is a pointer, and nil
// stands for no record.
type kind[R storable] struct {
	decode func([]byte) (R, error)
	// mend, if set, returns what to write over the store's copy when it is
	// behind the one that a hub holds, and otherwise nil.
	mend func(s *Service, held, stored R) R
}

type storable interface {
	comparable
	record.Record
}

// held is a hub's copy of its record.
type held[R storable] struct {
	service *Service
	kind    *kind[R]
	key     string

	value R
	tag   store.Tag
	// loaded is set once the store has been asked, and cleared by a reason to
	// ask again. fresh is set if it was asked, or written, since the current mail
	// arrived; only then may the copy be trusted to refuse or to greet.
	loaded, fresh bool
	following     bool
}

func (h *held[R]) exists() bool {
	var none R
	return h.value != none
}

func (h *held[R]) begin(stale bool) {
	h.fresh, h.loaded = false, h.loaded && !stale
}

func (h *held[R]) notice(n store.Notice) {
	if n.Record.Tag == h.tag {
		return
	}
	if value, err := h.kind.decode(n.Record.Value); err == nil && n.Prev == h.tag {
		h.value, h.tag = value, n.Record.Tag
	} else {
		h.begin(true)
	}
}

func (h *held[R]) retire() {
	if h.following {
		h.service.link.Unfollow(h.key)
	}
}

// load makes sure that there is a copy to work on, though it may be behind.
func (h *held[R]) load() error {
	if h.loaded {
		return nil
	}
	return h.reload()
}

// refresh makes sure that the copy is fresh.
func (h *held[R]) refresh() error {
	if h.fresh {
		return nil
	}
	return h.reload()
}

// reload takes the store's copy, or writes this one back if the store went backwards.
func (h *held[R]) reload() error {
	var none R
	for waited := false; ; {
		follow := store.Op{Verb: store.Follow, Key: h.key}
		if err := h.service.link.Do(&follow); err != nil {
			return err
		}
		h.following = true
		// Another node may be about to write back something newer.
		if h.kind.mend != nil && !h.exists() && !waited && h.service.link.AwaitWriteBacks() {
			waited = true
			continue
		}
		stored, tag := h.value, follow.Record.Tag
		if tag != h.tag {
			var err error
			if stored, err = h.read(follow.Record); err != nil {
				return err
			}
		}
		mended := none
		if tag != h.tag && h.exists() && h.kind.mend != nil {
			mended = h.kind.mend(h.service, h.value, stored)
		}
		if mended == none {
			h.value, h.tag, h.loaded, h.fresh = stored, tag, true, true
			return nil
		}
		if done, err := h.write(&store.Op{}, tag, stored, mended); done || err != nil {
			h.service.metrics.writeBacks.Inc()
			return err
		}
	}
}

// read takes a damaged record for a missing one if the hub can do without it.
func (h *held[R]) read(r store.Record) (value R, err error) {
	if r.Tag == 0 {
		return value, nil
	}
	value, err = h.kind.decode(r.Value)
	if errors.Is(err, record.ErrDamaged) {
		h.service.log.Error("a stored record is damaged", "key", h.key)
		if h.exists() || h.kind.mend == nil {
			return value, nil
		}
	}
	return value, err
}

// swap stores next in one step with whatever op already holds. If another node
// got there first it reports false, and the copy is then that node's.
func (h *held[R]) swap(op *store.Op, next R) (bool, error) {
	done, err := h.write(op, h.tag, h.value, next)
	if !done && err == nil {
		err = h.reload()
	}
	return done, err
}

// create stores the first value under a fresh id.
func (h *held[R]) create(first R) error {
	var none R
	done, err := h.write(&store.Op{}, 0, none, first)
	if !done && err == nil {
		err = errTaken
	}
	return err
}

func (h *held[R]) write(op *store.Op, tag store.Tag, old, next R) (bool, error) {
	var none R
	record.Change(op, h.key, tag, old, next)
	op.Writes[len(op.Writes)-1].Follow = true
	if err := h.service.link.Do(op); err != nil || op.Conflict {
		return false, err
	}
	if h.value, h.tag = next, op.Tag; next == none {
		h.tag = 0
	}
	h.loaded, h.fresh, h.following = true, true, true
	return true, nil
}
