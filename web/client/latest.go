package client

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/mutorere/mutorere/web/wire"
)

// Latest returns the newest match of a match's series of rematches. So the id that
// two friends began a slow series with leads to the match that they are playing now.
// The server is named as for [Dialer.Dial]. A refusal is a *[wire.Error].
func (d Dialer) Latest(ctx context.Context, server, match string) (*wire.Match, error) {
	address, err := routeURL(server, "api/matches/"+url.PathEscape(match)+"/latest")
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if d.Header != nil {
		request.Header = d.Header.Clone()
		request.Host = d.Header.Get("Host")
	}
	response, err := cmp.Or(d.HTTPClient, http.DefaultClient).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()

	body := json.NewDecoder(io.LimitReader(response.Body, maxFrame))
	if response.StatusCode != http.StatusOK {
		var refusal wire.Error
		if body.Decode(&refusal) != nil || refusal.Code == "" {
			return nil, fmt.Errorf("%s answered %s", server, response.Status)
		}
		return nil, &refusal
	}
	var latest wire.Match
	if err := body.Decode(&latest); err != nil {
		return nil, fmt.Errorf("read the match from %s: %w", server, err)
	}
	return &latest, nil
}

// routeURL returns the address of one of a server's HTTP routes.
func routeURL(server, route string) (string, error) {
	socket, err := socketURL(server)
	if err != nil {
		return "", err
	}
	socket, _, _ = strings.Cut(socket, "?")
	if rest, isSocketScheme := strings.CutPrefix(socket, "ws"); isSocketScheme {
		socket = "http" + rest
	}
	return strings.TrimSuffix(socket, "ws") + route, nil
}
