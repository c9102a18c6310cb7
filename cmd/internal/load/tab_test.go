package load

import (
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mutorere/mutorere/web/client"
)

func TestATabSubscribesAndThenPingsOnlyAfterASilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := make(chan client.Message, 100)
		expect := func(after time.Duration, want ...client.Message) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			var got []client.Message
			for len(sent) > 0 {
				got = append(got, <-sent)
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("sent %v, want %v", got, want)
			}
		}
		var tab tab
		tab.open(func(m client.Message) error { sent <- m; return nil }, playerHabits)
		expect(2*time.Second, client.Subscribe{Topic: "me"})
		tab.hear(time.Now())
		expect(2 * time.Second)
		expect(time.Second, client.Ping{})
		expect(3*time.Second, client.Ping{})
		tab.close()
		expect(time.Minute)
	})
}
