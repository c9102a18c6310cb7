package web_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"time"
)

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func same[T any](s *site, what string, got, want T) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("%s: got %s, want %s", what, show(got), show(want))
	}
}

func between[N ~int | ~int64](s *site, what string, got, least, most N) {
	s.Helper()
	if got < least || got > most {
		s.Fatalf("%s: got %v, want from %v to %v", what, got, least, most)
	}
}

func (s *site) contains(what, text, part string) {
	s.Helper()
	if !strings.Contains(text, part) {
		s.Fatalf("%s: %q is not in %.600q", what, part, text)
	}
}

// becomes polls something that no message announces.
func becomes[T any](s *site, what string, get func() T, want T) {
	s.Helper()
	got := get()
	for start := time.Now(); !reflect.DeepEqual(got, want) && time.Since(start) < patience; got = get() {
		time.Sleep(20 * time.Millisecond)
	}
	same(s, what, got, want)
}

func (s *site) metricBecomes(want int, name string, labels ...string) {
	s.Helper()
	becomes(s, name+show(labels), func() int { return s.metric(name, labels...) }, want)
}

// together does n things at once. A failure ends its own goroutine, and then the test.
func (s *site) together(n int, do func(i int)) {
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { do(i) })
	}
	if all.Wait(); s.Failed() {
		s.FailNow()
	}
}

func show(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func count[T comparable](list []T, item T) (n int) {
	for _, other := range list {
		if other == item {
			n++
		}
	}
	return n
}
