package web

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/internal/identity"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/internal/reply"
	"github.com/mutorere/mutorere/web/wire"
)

// live lets requests that arrive together share one read, since every open
// front page polls it.
func (s *Server) live(w http.ResponseWriter, _ *http.Request, _ *limit.Client) error {
	matches, err, _ := s.liveList.Do("", func() (any, error) {
		views, err := s.service.Live()
		matches := make([]json.RawMessage, len(views))
		for i, view := range views {
			matches[i] = encode.AppendMatch(nil, view)
		}
		return matches, err
	})
	if err == nil {
		reply.JSON(w, http.StatusOK, map[string]any{"matches": matches})
	}
	return err
}

func (s *Server) match(w http.ResponseWriter, r *http.Request, _ *limit.Client) error {
	view, err := s.service.Match(r.PathValue("id"))
	if err == nil {
		reply.JSON(w, http.StatusOK, json.RawMessage(encode.AppendMatch(nil, view)))
	}
	return err
}

func (s *Server) loadForReview(_ context.Context, id string) (wire.Match, error) {
	view, err := s.service.Match(id)
	if err != nil {
		return wire.Match{}, encode.Error(err)
	}
	return encode.WireMatch(view)
}

func (s *Server) me(w http.ResponseWriter, r *http.Request, _ *limit.Client) error {
	player, err := bearer(r)
	if err != nil {
		return err
	}
	history, err := s.service.History(player, r.URL.Query().Get("next"))
	if err != nil {
		return err
	}
	record := wire.Record{Wins: history.Wins, Draws: history.Draws, Losses: history.Losses, Matches: []wire.PastMatch{}, Next: history.Next}
	for _, view := range history.Matches {
		m, err := encode.WireMatch(view)
		if err != nil {
			return err
		}
		seats, side := view.Match.Plays(player), rules.White
		if !seats[side] {
			side = rules.Black
		}
		record.Matches = append(record.Matches, wire.PastMatch{Match: m, You: seatsName(seats), Outcome: string(view.Match.Outcome(side))})
	}
	reply.JSON(w, http.StatusOK, record)
	return nil
}

// bearer returns the id of the player whose token the request carries.
func bearer(r *http.Request) (string, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	id, err := identity.PlayerID(strings.TrimSpace(token))
	if err != nil || !strings.EqualFold(scheme, "Bearer") {
		return "", match.Refusal{Code: wire.CodeBadToken, Message: "Send the token from welcome as Authorization: Bearer <token>."}
	}
	return id, nil
}

// seatsName names the one or two seats that a player had.
func seatsName(seats [2]bool) string {
	switch {
	case seats[rules.White] && seats[rules.Black]:
		return "both"
	case seats[rules.White]:
		return rules.White.String()
	}
	return rules.Black.String()
}
