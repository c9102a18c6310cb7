package subscriber

// AnnouncementSink is a Sink that also takes the operator's announcement.
type AnnouncementSink interface {
	Announcement(text string)
}

// HearAnnouncements lets Announce reach the sink from now on.
func (s *Subscriber) HearAnnouncements() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hearsAnnouncements = true
}

// Announce sends the announcement, unless the sink has it already. It asks for the text
// under the lock, so that of two calls that race, the later sends the later text.
func (s *Subscriber) Announce(current func() string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	sink, ok := s.sink.(AnnouncementSink)
	text := current()
	if ok && s.hearsAnnouncements && !s.closed && text != s.announced {
		s.announced = text
		sink.Announcement(text)
	}
}
