package schema

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/grafana/grafana-foundation-sdk/go/bargauge"
	"github.com/grafana/grafana-foundation-sdk/go/cog"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"
)

// TestDashboard wants every field to come back from Grafana's types. The library's
// own strict decoding lets misspelt fields of a panel pass.
func TestDashboard(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	kinds := cog.NewRuntime()
	kinds.RegisterDataqueryVariant(prometheus.VariantConfig())
	kinds.RegisterPanelcfgVariant(timeseries.VariantConfig())
	kinds.RegisterPanelcfgVariant(stat.VariantConfig())
	kinds.RegisterPanelcfgVariant(bargauge.VariantConfig())

	var typed dashboard.Dashboard //nolint:staticcheck // This is the format that Grafana 12 provisions and imports.
	var written, understood any
	text, err := os.ReadFile("../../monitoring/dashboard.json")
	must(err)
	must(json.Unmarshal(text, &written))
	must(json.Unmarshal(text, &typed))
	text, err = json.Marshal(typed)
	must(err)
	must(json.Unmarshal(text, &understood))
	within(t, "dashboard", written, understood)
}

func within(t *testing.T, path string, part, whole any) {
	switch part := part.(type) {
	case map[string]any:
		fields, _ := whole.(map[string]any)
		for key, value := range part {
			within(t, path+"."+key, value, fields[key])
		}
	case []any:
		items, _ := whole.([]any)
		items = append(items, make([]any, len(part))...)
		for i, value := range part {
			within(t, fmt.Sprintf("%s[%d]", path, i), value, items[i])
		}
	default:
		if part != whole {
			t.Errorf("%s is %v, which Grafana's types read as %v", path, part, whole)
		}
	}
}
