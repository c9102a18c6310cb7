package protocol

import "testing"

var usualMoves = []string{
	`{"type":"move","ply":0,"move":"4-0"}`,
	`{"type": "move", "ply": 49, "move": "12-11"}`,
	`{"move":"1-0","ply":7,"match":"k3f9x2m7qa","ref":"a:1","type":"move"}` + "\n",
}

func TestUsualMovesTakeTheQuickWay(t *testing.T) {
	for _, frame := range usualMoves {
		if _, ok := parsePlainMove([]byte(frame)); !ok {
			t.Error(frame)
		}
	}
}

func FuzzPlainMoveAgreesWithDecode(f *testing.F) {
	for _, frame := range append([]string{
		`{"type":"move","ply":01,"move":"4-0"}`,
		`{"type":"move","ply":1,"move":"4-0","move":"x"}`,
		`{"type":"move","ply":1,"move":"4-0","type":"ping"}`,
		`{"type":"move","ply":1,"ply":"1","move":"4-0"}`,
		`{"type":"move","ply":1,"move":"4-0","ref":"a\",\"ref\":\"b"}`,
		`{"type":"move","ply":1,"move":"4-0","ref":"a,b"}`,
		`{"type":"move","ply":1,"move":"4-0",}`,
		`{"type":"move","ply":-1,"move":"4-0"}`,
	}, usualMoves...) {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		quick, ok := parsePlainMove(frame)
		if !ok {
			return
		}
		m := decode(frame, true)
		if slow := m.move(); m.err != nil || m.kind != "move" || slow != quick {
			t.Errorf("%q is %+v the quick way, and a %s %+v (%v) the slow way", frame, quick, m.kind, slow, m.err)
		}
	})
}

func BenchmarkReadMove(b *testing.B) {
	frame := []byte(usualMoves[0])
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			parsePlainMove(frame)
		}
	})
	b.Run("general", func(b *testing.B) {
		for b.Loop() {
			decode(frame, true).move()
		}
	})
}
