// Package apidoc serves the AsyncAPI description of the socket and the OpenAPI
// description of the routes. They are kept as YAML, and share schemas.yaml.
package apidoc

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"
)

//go:embed *.yaml
var sources embed.FS

// Handler serves one description as JSON. Its name is "asyncapi" or "openapi".
func Handler(name string) http.Handler {
	built := sync.OnceValues(func() (body []byte, etag string) {
		body = build(name + ".yaml")
		return body, fmt.Sprintf(`"%.12x"`, sha256.Sum256(body))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, etag := built()
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", etag)
		// The documents are the same for everyone, and viewers live on other sites.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	})
}

var schemaRef = regexp.MustCompile(`"#/components/schemas/(\w+)"`)

// build returns a document as JSON, with the shared schemas that it needs.
func build(file string) []byte {
	document, shared := read(file), read("schemas.yaml")
	schemas := document["components"].(map[string]any)["schemas"].(map[string]any)
	for {
		body := must(json.MarshalIndent(document, "", "  "))
		needed := map[string]any{}
		for _, ref := range schemaRef.FindAllSubmatch(body, -1) {
			if name := string(ref[1]); schemas[name] == nil && shared[name] != nil {
				needed[name] = shared[name]
			}
		}
		if len(needed) == 0 {
			return body
		}
		maps.Copy(schemas, needed)
	}
}

func read(file string) (document map[string]any) {
	err := yaml.Unmarshal(must(sources.ReadFile(file)), &document)
	return must(document, err)
}

// must suits files that are part of the program, and that its tests read.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("apidoc: %w", err))
	}
	return value
}
