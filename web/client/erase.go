package client

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/mutorere/mutorere/web/wire"
)

// Erase deletes the record of a token's player, ends their matches and groups, and takes
// their name out of everything stored. The server is as for Dial. A refusal is a *wire.Error.
func (d Dialer) Erase(ctx context.Context, server, token string) error {
	socket, err := socketURL(server)
	if err != nil {
		return err
	}
	target, err := url.Parse(socket)
	if err != nil {
		return err
	}
	target.Scheme = strings.Replace(target.Scheme, "ws", "http", 1)
	target.Path = path.Join(path.Dir(target.Path), "api/me")
	request, err := http.NewRequestWithContext(ctx, http.MethodDelete, target.String(), nil)
	if err != nil {
		return err
	}
	maps.Copy(request.Header, d.Header)
	request.Host = cmp.Or(d.Header.Get("Host"), request.Host)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := cmp.Or(d.HTTPClient, http.DefaultClient).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNoContent {
		return nil
	}
	var refusal wire.Error
	if json.NewDecoder(response.Body).Decode(&refusal) != nil || refusal.Code == "" {
		return fmt.Errorf("%s answered %s", target, response.Status)
	}
	return &refusal
}
