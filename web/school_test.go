package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web"
	"github.com/mutorere/mutorere/web/client"
)

// These tests have one address, at which a pupil's program reconnects to get a fresh
// socket's allowance.

func TestPlayersRejoinWhileAProgramKeepsReconnecting(t *testing.T) {
	onFakeClock(t, settings{web: web.Config{RequestsPerSecond: 2}}, func(s *site) {
		const atOnce, loops = 30, 36
		game := s.private(client.Create{})
		began := time.Now()
		for range loops {
			s.guest(0).conn.Drop()
		}
		game.black.again(0).do(client.Join{Match: game.id})
		between(s, "the time that the sockets took", time.Since(began), (loops-atOnce)*time.Second/2, 5*time.Second)

		for range loops {
			same(s, "the page", s.fetch(0, "/m/"+game.id).status, http.StatusOK)
		}
		statuses := make([]int, 20)
		s.together(len(statuses), func(i int) { statuses[i] = s.fetch(0, "/").status })
		count := map[int]int{}
		for _, status := range statuses {
			count[status]++
		}
		same(s, "the answers to more than the queue holds", count, map[int]int{http.StatusOK: 10, http.StatusTooManyRequests: 10})
	})
}

func TestMembersSeekInTheirGroupWhileAProgramUsesUpTheSeeks(t *testing.T) {
	onFakeClock(t, settings{web: web.Config{MatchesPerMinute: 8}}, func(s *site) {
		const forASocket = 10
		host := s.host(client.Host{})
		pupil, classmate := host.admits(0, "Sam"), host.admits(0, "Mere")
		inGroup := client.Seek{Group: host.Group.ID}
		for _, seek := range []client.Seek{{}, {}, inGroup, inGroup} {
			program := pupil.again(0)
			for range forASocket {
				program.gets(seek, "seeking")
			}
			program.limited(seek, "new_matches")
			program.conn.Drop()
		}
		classmate.limited(client.Seek{}, "new_matches")
		classmate.gets(inGroup, "seeking")
	})
}

func TestPupilsEnterTheirClassWhileAProgramUsesUpTheWrongIDs(t *testing.T) {
	onFakeClock(t, settings{web: web.Config{WrongIDsPerMinute: 1}}, func(s *site) {
		wrong := client.Enter{Group: "000000"}
		teacher, gone := s.host(client.Host{}), s.host(client.Host{})
		gone.conn.Drop()
		time.Sleep(time.Second)
		for range 5 {
			s.guest(0).refused(wrong, "not_found")
		}

		pupil := s.guest(0)
		pupil.limited(wrong, "wrong_ids")
		pupil.limited(client.Enter{Group: gone.Group.ID}, "wrong_ids")
		pupil.gets(client.Enter{Group: strings.ToUpper(teacher.Group.ID)}, "group")

		teacher.conn.Drop()
		time.Sleep(time.Second)
		s.guest(0).gets(client.Enter{Group: teacher.Group.ID}, "group")
	})
}
