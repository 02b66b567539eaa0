package rest

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func build(t testing.TB, operation *Operation, arguments string) (*Request, error) {
	given, err := document.ParseValue("arguments.json", []byte(arguments))
	if err != nil {
		t.Fatal(err)
	}
	return operation.Build(given, url.Values{"version": nil})
}

// The expected values are those of the style examples in OpenAPI 3.2.0.
func TestTheSpecificationsStyleExamples(t *testing.T) {
	values := []string{`""`, `"blue"`, `["blue", "black", "brown"]`, `{"R": 100, "G": 200, "B": 150}`}
	for _, row := range []struct {
		style   string
		explode bool
		want    [4]string
	}{
		{"matrix", false, [...]string{";color", ";color=blue", ";color=blue,black,brown", ";color=R,100,G,200,B,150"}},
		{"matrix", true, [...]string{";color", ";color=blue", ";color=blue;color=black;color=brown", ";R=100;G=200;B=150"}},
		{"label", false, [...]string{".", ".blue", ".blue,black,brown", ".R,100,G,200,B,150"}},
		{"label", true, [...]string{".", ".blue", ".blue.black.brown", ".R=100.G=200.B=150"}},
		{"simple", false, [...]string{"", "blue", "blue,black,brown", "R,100,G,200,B,150"}},
		{"simple", true, [...]string{"", "blue", "blue,black,brown", "R=100,G=200,B=150"}},
		{"form", false, [...]string{"color=", "color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"}},
		{"form", true, [...]string{"color=", "color=blue", "color=blue&color=black&color=brown", "R=100&G=200&B=150"}},
		{"spaceDelimited", false, [...]string{2: "color=blue%20black%20brown", 3: "color=R%20100%20G%20200%20B%20150"}},
		{"pipeDelimited", false, [...]string{2: "color=blue%7Cblack%7Cbrown", 3: "color=R%7C100%7CG%7C200%7CB%7C150"}},
		{"deepObject", true, [...]string{3: "color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150"}},
	} {
		operation := &Operation{Path: "/x{color}", Arguments: map[string]Argument{}}
		argument := Argument{In: InPath, Encoding: Encoding{Style: row.style, Explode: &row.explode}}
		if !strings.Contains("matrix label simple", row.style) {
			operation.Path, argument.In = "/x", InQuery
		}
		operation.Arguments["color"] = argument
		for i, want := range row.want {
			if want == "" {
				continue
			}
			request, err := build(t, operation, `{"color": `+values[i]+`}`)
			if err != nil || request.Path+request.Query != "/x"+want {
				t.Errorf("%s, explode %t, %s: %+v, %v; want %s", row.style, row.explode, values[i], request, err, want)
			}
		}
	}
}

var everyPlace = &Operation{
	Method: "POST", Path: "/shops/{id}/orders", ContentType: PlainForm, OpenBody: true,
	Arguments: map[string]Argument{
		"id": {In: InPath}, "q": {In: InQuery}, "tenant": {In: InQuery}, "X-Note": {In: InHeader}, "owner_id": {In: InBody, Name: "owner[id]"},
		"next": {In: InQuery, Encoding: Encoding{AllowReserved: true}}, "ids": {In: InQuery, Encoding: Encoding{CollectionFormat: "pipes"}},
	},
	Fields: map[string]Encoding{"owner": {Style: "deepObject"}},
}

func TestAnArgumentStaysInItsPlace(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"id": "a/b?c#d%2e"}`:                    "/shops/a%2Fb%3Fc%23d%252e/orders ",
		`{"id": "1", "q": "a&admin=1\r\n"}`:       "/shops/1/orders q=a%26admin%3D1%0D%0A",
		`{"id": "1", "next": "/a?b&c#d;e"}`:       "/shops/1/orders next=/a?b%26c%23d%3Be",
		`{"id": ".."}`:                            `cannot be "." or ".."`,
		`{"id": "x/../../admin"}`:                 `cannot be "." or ".."`,
		`{"id": "..;x"}`:                          `cannot be "." or ".."`,
		`{"id": "..\\admin"}`:                     `cannot be "." or ".."`,
		`{"id": ""}`:                              "cannot be empty",
		`{}`:                                      `needs a value for "id"`,
		`{"id": "1", "X-Note": "a\r\nCookie: b"}`: "cannot hold a line break",
		`{"id": "1", "X-Note": ["a,b", "c"]}`:     "stands between the items",
		`{"id": "1", "ids": ["a|b"]}`:             "stands between the items",
		`{"id": "1", "q": {"tenant": "other"}}`:   "another parameter",
		`{"id": "1", "q": {"tenant[]": "other"}}`: "another parameter",
		`{"id": "1", "q": {"version": "0"}}`:      "another parameter",
		`{"id": "1", "owner[id]": "other"}`:       "no such parameter",
		`{"id": "1", "owner": {"id": "other"}}`:   "another parameter",
	} {
		request, err := build(t, everyPlace, arguments)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && request.Path+" "+request.Query != want {
			t.Errorf("%s gives %+v, %v; want %s", arguments, request, err, want)
		}
	}
}

func TestMultipart(t *testing.T) {
	operation := &Operation{Path: "/", ContentType: MultipartForm, OpenBody: true, Fields: map[string]Encoding{
		"files": {File: true}, "logo": {File: true, ContentType: "image/png, image/jpeg"}, "ids": {ContentType: "application/json"},
	}}
	request, err := build(t, operation,
		`{"files": ["@/etc/passwd", "data:text/csv;base64,YSxi"], "logo": "x", "ids": [1], "meta": {"a": 1}, "n\"\r\nX: y": 2, "none": null}`)
	if err != nil {
		t.Fatal(err)
	}
	_, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type"))
	reader := multipart.NewReader(bytes.NewReader(request.Body), parameters["boundary"])
	var got strings.Builder
	for part, err := reader.NextPart(); err == nil; part, err = reader.NextPart() {
		content, _ := io.ReadAll(part)
		fmt.Fprintf(&got, "%s|%s|%s|%s\n", part.FormName(), part.FileName(), part.Header.Get("Content-Type"), content)
	}
	const want = `files|files|application/octet-stream|@/etc/passwd
files|files|text/csv|a,b
logo|logo|image/png|x
ids||application/json|[1]
meta||application/json|{"a":1}
n%22%0D%0AX: y|||2
`
	if got.String() != want {
		t.Errorf("the parts are:\n%s", &got)
	}
}

// FuzzBuild checks that whatever a value holds, a server reads it back from its own place alone.
func FuzzBuild(f *testing.F) {
	f.Add("a/../b?c=d&e#f\r\n%2e")
	f.Add("plain")
	f.Fuzz(func(t *testing.T, text string) {
		arguments := document.NewObject()
		for _, key := range []string{"id", "q", "next", "X-Note", "owner_id"} {
			arguments.Append(document.NewString(text).Named(key))
		}
		request, err := everyPlace.Build(arguments, nil)
		if err != nil {
			return
		}
		address, err := url.Parse("http://api.example" + request.Path + "?" + request.Query)
		if err != nil {
			t.Fatal(err)
		}
		form, _ := url.ParseQuery(string(request.Body))
		query := address.Query()
		keepsPath := address.Path == "/shops/"+text+"/orders" && strings.Count(address.ResolveReference(address).EscapedPath(), "/") == 3
		keepsFields := len(query) == 2 && query.Get("q") == text && query.Get("next") == text && len(form) == 1 && form.Get("owner[id]") == text
		if !keepsPath || !keepsFields || strings.ContainsAny(request.Header.Get("X-Note"), "\r\n") {
			t.Errorf("%q gives %+v", text, request)
		}
	})
}
