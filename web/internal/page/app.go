package page

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed app
var sources embed.FS

var embedded = sync.OnceValue(func() *app {
	a, err := load(sources)
	if err != nil {
		panic(err) // The files are part of the binary, so any test finds this.
	}
	return a
})

// app is one release of the browser app. It never changes once it is loaded.
type app struct {
	build string
	files map[string]*file
	// core are the scripts that every route needs.
	core    []string
	routes  []route
	missing route
	words   shellWords
}

// route is a line of app/routes.json.
type route struct {
	Path string `json:"path"`
	View string `json:"view"`
	// Needs are the view's files beyond the core, so that a browser can ask
	// for them all at once rather than import by import.
	Needs []string `json:"needs"`
	// standalone means that the view starts by itself, without the core. Needs then has all its files.
	standalone bool
}

func load(fsys fs.FS) (*app, error) {
	a := &app{files: map[string]*file{}, missing: route{View: "views/missing.js"}}
	sum := sha256.New()
	err := fs.WalkDir(fsys, "app", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		source, err := fs.ReadFile(fsys, name)
		if err != nil {
			return err
		}
		body, err := minified(name, source)
		if err != nil {
			return fmt.Errorf("minify %s: %w", name, err)
		}
		f := newFile(name, body)
		a.files[strings.TrimPrefix(name, "app/")] = f
		fmt.Fprintln(sum, name, f.hash)
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("read the app: %w", err)
	}
	a.build = hex.EncodeToString(sum.Sum(nil)[:6])

	for name, into := range map[string]any{"routes.json": &a.routes, "text/shell.json": &a.words} {
		if err := json.Unmarshal(a.files[name].body, into); err != nil {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
	}
	a.core = a.withImports(nil, "main.js")
	beyondCore := func(view string) []string { return a.withImports(slices.Clone(a.core), view)[len(a.core):] }
	for i, r := range a.routes {
		a.routes[i].Needs = beyondCore(r.View)
	}
	a.missing.Needs = beyondCore(a.missing.View)
	a.joinCoreSheets()
	return a, nil
}

// joinCoreSheets serves the stylesheets that every route needs as one, since
// a response's headers weigh about as much as a small sheet.
func (a *app) joinCoreSheets() {
	var joined []byte
	for _, name := range append([]string{"style/tokens.css", "style/base.css"}, a.core...) {
		if isSheet(name) {
			joined = append(joined, a.files[name].body...)
		}
	}
	a.files[coreSheet] = newFile(coreSheet, joined)
	a.core = slices.DeleteFunc(a.core, isSheet)
}

const coreSheet = "style/core.css"

func isSheet(name string) bool { return path.Ext(name) == ".css" }

// staticImport finds an import in a minified script, which has no comment to mislead it.
var staticImport = regexp.MustCompile(`\b(?:import|from) ?"(\.[^"]+)"`)

// withImports adds a module to found, with all that it imports. A stylesheet with
// the module's name is added too. It comes after the imports' sheets, to override them.
func (a *app) withImports(found []string, module string) []string {
	f, ok := a.files[module]
	if !ok || slices.Contains(found, module) {
		return found
	}
	found = append(found, module)
	for _, m := range staticImport.FindAllSubmatch(f.body, -1) {
		found = a.withImports(found, path.Join(path.Dir(module), string(m[1])))
	}
	if sheet := strings.TrimSuffix(module, ".js") + ".css"; a.files[sheet] != nil {
		found = append(found, sheet)
	}
	return found
}
