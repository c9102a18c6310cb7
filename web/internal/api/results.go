package api

import (
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/text/unicode/norm"
)

func (a *API) getResults(w http.ResponseWriter, r *http.Request) error {
	player, err := authenticate(r)
	if err != nil {
		return err
	}
	standings, err := a.service.Standings(r.PathValue("id"), player)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="results.csv"`)
	w.Header().Set("Cache-Control", "no-store")
	// Without the byte order mark, Excel takes the file for ANSI and mangles macrons.
	table := []byte("\ufeffname,wins,draws,losses\r\n")
	for _, m := range standings {
		table = fmt.Appendf(table, "%s,%d,%d,%d\r\n", cell(m.Player.Name), m.Wins, m.Draws, m.Losses)
	}
	_, _ = w.Write(table) // the client may have gone
	return nil
}

// cell makes a name safe in a spreadsheet. It also quotes at a semicolon, which
// encoding/csv would not, because Excel splits there in many countries.
func cell(name string) string {
	if plain := norm.NFKC.String(name); strings.IndexAny(plain, "=+-@") == 0 {
		name = "'" + name
	}
	if strings.ContainsAny(name, `",;`) {
		name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}
