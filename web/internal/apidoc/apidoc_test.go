package apidoc_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/mutorere/mutorere/web/internal/apidoc"
)

func TestAnUnchangedDocumentIsNotSentAgain(t *testing.T) {
	for _, name := range []string{"asyncapi", "openapi"} {
		path := "/api/" + name + ".json"
		request, first, second := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder(), httptest.NewRecorder()
		apidoc.Handler(name).ServeHTTP(first, request)
		request.Header.Set("If-None-Match", first.Header().Get("ETag"))
		apidoc.Handler(name).ServeHTTP(second, request)
		if first.Code != http.StatusOK || second.Code != http.StatusNotModified {
			t.Errorf("%s: %d and then %d", path, first.Code, second.Code)
		}
	}
}
