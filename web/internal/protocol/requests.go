package protocol

import (
	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/wire"
)

func (p *Peer) seek(session *hub.Session, m *message) error {
	if m.has("group") {
		if m.has("with") {
			m.fail(wire.CodeBadMessage, "A seek takes group or with, not both.")
		}
		if err := p.chargeGroupSeek(m); err != nil {
			return err
		}
		return p.tryID(m, "group", session.SeekInGroup, session.Belongs)
	}
	request := m.seekRequest()
	request.Name, request.Address = p.publicName(), p.address.Network()
	if err := p.chargeNewMatch(m); err != nil {
		return err
	}
	return session.SeekStranger(request)
}

func (*Peer) cancel(session *hub.Session, _ *message) error { return session.Cancel() }

func (p *Peer) create(session *hub.Session, m *message) error {
	setup := m.setup(p.player)
	if err := p.chargeNewMatch(m); err != nil {
		return err
	}
	if err := session.Create(setup); err != nil {
		return err
	}
	p.address.CountRecord()
	return nil
}

func (p *Peer) join(session *hub.Session, m *message) error {
	return p.tryID(m, "match", session.Join, session.Holds)
}

func (p *Peer) watch(session *hub.Session, m *message) error {
	return p.tryID(m, "match", session.Watch, session.Holds)
}

func (p *Peer) host(session *hub.Session, m *message) error {
	setup := hub.GroupSetup{
		Rules: m.rules(), Clock: m.clock(), Title: m.title(),
		Days: m.count("days", hub.MaxDays), Rounds: m.count("rounds", hub.MaxRounds),
	}
	if err := p.chargeNewMatch(m); err != nil {
		return err
	}
	if err := session.HostEvent(setup); err != nil {
		return err
	}
	p.address.CountRecord()
	p.noteGroup(session)
	return nil
}

func (p *Peer) enter(session *hub.Session, m *message) error {
	isKnown := func(id string) bool { return session.Belongs(id) || p.isNeighboursGroup(id) }
	if err := p.tryID(m, "group", session.Enter, isKnown); err != nil {
		return err
	}
	p.noteGroup(session)
	return nil
}

func (*Peer) steer(session *hub.Session, m *message) error {
	change := hub.Steering{
		Status:        m.text("status"),
		Remove:        m.text("remove"),
		Locked:        m.flag("locked"),
		HideStandings: m.flag("hideStandings"),
		Readmit:       m.text("readmit"),
		Share:         m.flag("share"),
		Stop:          m.text("stop"),
		NextRound:     m.isTrue("nextRound"),
	}
	if m.err != nil {
		return m.err
	}
	return session.Steer(change)
}

// tryID makes a request with the id in a field, within the address's allowance
// of wrong ids. An id that the player is known to have is always tried, so that a
// neighbour's wrong guesses cannot keep them from their match or group.
func (p *Peer) tryID(m *message, key string, request func(id string) error, isKnown func(id string) bool) error {
	m.require(key)
	id := m.text(key)
	if m.err != nil {
		return m.err
	}
	use := limit.Use{Limit: limit.WrongIDs, Kind: key}
	if p.share.Spent(p.address, use) && !isKnown(id) {
		return p.address.Refuse(limit.WrongIDs)
	}
	err := request(id)
	if limit.IsWrongID(err) {
		p.share.Charge(p.address, use)
	}
	return err
}
