package load

import (
	"context"
	"time"
)

// measure plays for the run's duration, and reports the generator's overhead meanwhile.
func (r *run) measure(ctx context.Context, report *Report) error {
	if r.crowd != nil {
		if err := r.call(r.ctx, "Begin", true, nil); err != nil {
			return err
		}
	}
	probe, err := startProbe()
	if err != nil {
		return err
	}
	r.play(ctx)
	report.Generator = probe.stop()
	if r.crowd == nil {
		return nil
	}
	report.AudienceGenerator = new(Overhead)
	return r.call(r.ctx, "End", true, report.AudienceGenerator)
}

// play lets the players loose, and shows progress until the time is up.
func (r *run) play(ctx context.Context) {
	r.start = time.Now().Add(r.Warmup)
	end := r.start.Add(r.Duration)
	r.end.Store(&end)
	close(r.begun)
	timeUp := time.After(time.Until(end))
	for ticks, before := time.Tick(time.Second), time.Now(); ; {
		select {
		case <-timeUp:
			return
		case <-r.ctx.Done():
			return
		case <-ctx.Done():
			r.end.Store(new(later(r.start, time.Now())))
			return
		case now := <-ticks:
			second, phase := r.recent.drain(), "measuring"
			if now.Sub(r.start) < time.Second/2 {
				phase = "warming up"
			}
			r.say("%-10s %4d s  %7.0f moves/s  p50 %8.2f ms  p99 %8.2f ms  %d players away",
				phase, int(now.Sub(r.start).Round(time.Second).Seconds()), float64(second.Count)/now.Sub(before).Seconds(), second.P50, second.P99, r.ledger.away.Load())
			before = now
		}
	}
}

// over reports whether it is too late to send anything new.
func (r *run) over(now time.Time) bool {
	end := r.end.Load()
	return end != nil && !now.Before(*end)
}

// measures reports whether a move charged from that moment belongs in the figures.
func (r *run) measures(charged time.Time) bool {
	return !charged.Before(r.start) && !r.over(charged)
}

// arrived notes that a move reached the opponent.
func (r *run) arrived(charged, at time.Time) {
	if charged.IsZero() {
		return
	}
	r.recent.record(at.Sub(charged))
	if r.measures(charged) {
		r.opponent.record(at.Sub(charged))
	}
	if r.measures(at) {
		r.moves.Add(1)
	}
}

// table finds or lays the table of a match, and sends a stand to watch it.
func (r *run) table(id string) *table {
	stored, found := r.tables.LoadOrStore(id, &table{id: id, stand: -1, seated: make(chan struct{})})
	t := stored.(*table)
	switch {
	case found:
	case r.Spectators == 0:
		close(t.seated)
	default:
		go func() {
			select {
			case t.stand = <-r.stands:
			case <-r.ctx.Done():
				return
			}
			if err := r.call(r.ctx, "Follow", Order{Stand: t.stand, Match: id, Within: r.SetUp}, nil); err != nil {
				r.fail(err)
				return
			}
			close(t.seated)
		}()
	}
	return t
}

// clear puts away a table that both players have left.
func (r *run) clear(t *table) {
	r.tables.Delete(t.id)
	if closed(r.begun) && r.measures(time.Now()) {
		r.finished.Add(1)
	}
	if r.Spectators > 0 {
		r.collecting.Go(func() {
			select {
			case <-t.seated:
				r.collect(t)
			case <-r.ctx.Done():
			}
		})
	}
}

// collect times a table's moves to their last spectator, and frees the stand.
func (r *run) collect(t *table) {
	var last []time.Time
	if err := r.call(r.ctx, "Collect", Order{Stand: t.stand, Plies: t.arrived, Within: r.Grace}, &last); err != nil {
		r.fail(err)
		return
	}
	r.stands <- t.stand
	for ply, charged := range t.charged[:t.arrived] {
		switch {
		case !r.measures(charged):
		case ply < len(last):
			r.spectator.record(last[ply].Sub(charged))
		default:
			r.spectator.record(time.Since(charged))
			r.unseen.Add(1)
		}
	}
}

// settle gives moves in flight, and sockets that are away, the grace to arrive.
func (r *run) settle() {
	ctx, cancel := context.WithTimeout(r.ctx, r.Grace)
	defer cancel()
	for ticks := time.Tick(10 * time.Millisecond); ctx.Err() == nil && r.unsettled(ctx); {
		<-ticks
	}
}

func (r *run) unsettled(ctx context.Context) bool {
	var spectators int64
	waiting := r.ledger.away.Load() > 0 || r.crowd != nil && (r.call(ctx, "Away", true, &spectators) != nil || spectators > 0)
	r.tables.Range(func(_, t any) bool {
		waiting = waiting || t.(*table).inFlight()
		return !waiting
	})
	return waiting
}

// chargeMissing times the moves that the server never delivered, and those that
// it kept from being sent, by how late they are by now. It counts the former.
func (r *run) chargeMissing(t *table, now time.Time) (unanswered int) {
	for _, charged := range t.charged[t.arrived:] {
		r.opponent.record(now.Sub(charged))
		unanswered++
	}
	if r.Pace == 0 || r.Idle || t.due.IsZero() {
		return unanswered
	}
	if unanswered == 0 {
		now = *r.end.Load()
	}
	for due := t.due; !r.over(due); due = due.Add(r.Pace) {
		if r.measures(due) {
			r.opponent.record(now.Sub(due))
		}
	}
	return unanswered
}

// complete fills in the report, once the players have stopped.
func (r *run) complete(report *Report, players []*player) error {
	now := time.Now()
	// A pair still waiting for its next match has a timetable too.
	for i := 0; i < len(players); i += 2 {
		if p := players[i]; p.table == nil {
			r.chargeMissing(&table{due: p.due}, now)
		}
	}
	r.tables.Range(func(_, stored any) bool {
		t := stored.(*table)
		report.Unanswered += r.chargeMissing(t, now)
		if r.Spectators > 0 && closed(t.seated) {
			r.collecting.Go(func() { r.collect(t) })
		}
		return true
	})
	r.collecting.Wait()
	found := r.ledger.findings()
	if r.crowd != nil {
		var seen Findings
		if err := r.call(r.ctx, "Report", true, &seen); err != nil {
			return err
		}
		found.add(seen)
	}
	if r.Spectators > 0 {
		report.LastSpectator, report.Unseen = new(r.spectator.summary()), r.unseen.Load()
	}
	report.Seconds = r.end.Load().Sub(r.start).Seconds()
	report.Moves, report.Finished = r.moves.Load(), r.finished.Load()
	if report.Seconds > 0 {
		report.MovesPerSecond = float64(report.Moves) / report.Seconds
	}
	report.Opponent, report.GeneratorLag = r.opponent.summary(), r.lag.summary()
	report.GeneratorBound = report.Generator.explains(report.Opponent) ||
		report.LastSpectator != nil && report.AudienceGenerator.explains(*report.LastSpectator)
	report.States, report.Faults, report.FaultExamples = found.States, found.Faults, found.Examples
	report.Refusals, report.Outages = found.Refusals, outages(found.Drops, now)
	return context.Cause(r.ctx)
}
