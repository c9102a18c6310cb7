package apidoc_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/mutorere/mutorere/web/internal/apidoc"
)

// document is a served description, with its objects closed to unknown fields.
type document struct {
	root     any
	compiler *jsonschema.Compiler
}

func load(t *testing.T, name string) document {
	recorder := httptest.NewRecorder()
	apidoc.Handler(name).ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/api/"+name+".json", nil))
	root, err := jsonschema.UnmarshalJSON(recorder.Body)
	if err != nil {
		t.Fatal(err)
	}
	closeObjects(root)
	d := document{root, jsonschema.NewCompiler()}
	if err := d.compiler.AddResource("urn:doc", root); err != nil {
		t.Fatal(err)
	}
	return d
}

func closeObjects(node any) {
	switch node := node.(type) {
	case map[string]any:
		for _, child := range node {
			closeObjects(child)
		}
		if node["properties"] != nil {
			node["additionalProperties"] = false
		}
	case []any:
		for _, child := range node {
			closeObjects(child)
		}
	}
}

// find follows keys, and references on the way. It returns what it reached, or
// nil, and a JSON pointer to that.
func (d document) find(keys ...string) (object map[string]any, pointer string) {
	object, _ = d.root.(map[string]any)
	for _, key := range keys {
		object, _ = object[key].(map[string]any)
		pointer += "/" + strings.ReplaceAll(key, "/", "~1")
		if ref, ok := object["$ref"].(string); ok {
			object, pointer = d.find(strings.Split(ref, "/")[1:]...)
		}
	}
	return object, pointer
}

// validate checks JSON against the schema that keys lead to.
func (d document) validate(body []byte, keys ...string) error {
	object, pointer := d.find(keys...)
	if object == nil {
		return fmt.Errorf("%q is not documented", keys)
	}
	schema, err := d.compiler.Compile("urn:doc#" + strings.NewReplacer("{", "%7B", "}", "%7D").Replace(pointer))
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func TestWhatIsNotDocumentedFailsValidation(t *testing.T) {
	socket := load(t, "asyncapi")
	const welcome = `{"type":"welcome","protocol":1,"token":"0123456789abcdefghijkl","publicName":"","matches":[],"build":"","player":%s}`
	for player, valid := range map[string]bool{
		`{"id":"a","name":"b"}`:            true,
		`{"id":"a","name":"b","rating":1}`: false,
		`{"id":"a"}`:                       false,
		`{"id":1,"name":"b"}`:              false,
	} {
		if err := socket.validate(fmt.Appendf(nil, welcome, player), "channels", "events", "messages", "welcome", "payload"); (err == nil) != valid {
			t.Errorf("%s: %v", player, err)
		}
	}
}
