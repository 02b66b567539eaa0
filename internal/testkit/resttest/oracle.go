package resttest

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// An Oracle is kin-openapi's reading of a description.
type Oracle struct{ description *openapi3.T }

// NewOracle reads a description of one file.
func NewOracle(text []byte) (*Oracle, error) {
	description, err := openapi3.NewLoader().LoadFromData(text)
	return &Oracle{description}, err
}

// CheckBuilt returns why a request that has not been sent does not fit its operation.
func (o *Oracle) CheckBuilt(operation *rest.Operation, built *rest.Request) error {
	request, err := http.NewRequest(built.Method, "http://api.example"+built.Path+"?"+built.Query,
		bytes.NewReader(built.Body))
	if err != nil {
		return err
	}
	request.Header = built.Header
	return o.Check(operation.Method, operation.Path, request)
}

var variable = regexp.MustCompile(`\\\{[^}]*\}`)

// Check returns why a request does not fit the operation that has a method and a path.
func (o *Oracle) Check(method, template string, request *http.Request) error {
	pattern := regexp.MustCompile("^" + variable.ReplaceAllString(regexp.QuoteMeta(template), "([^/]+)") + "$")
	values := pattern.FindStringSubmatch(request.URL.EscapedPath())
	if values == nil || !strings.EqualFold(request.Method, method) {
		return fmt.Errorf("%s %s is not %s %s", request.Method, request.URL.EscapedPath(), method, template)
	}
	item := o.description.Paths.Value(template)
	input := &openapi3filter.RequestValidationInput{
		Request:    request,
		PathParams: map[string]string{},
		Route: &routers.Route{
			Spec: o.description, Path: template, PathItem: item, Method: method, Operation: item.GetOperation(method),
		},
		Options: &openapi3filter.Options{
			AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, SkipSettingDefaults: true,
		},
	}
	for i, name := range rest.Variables(template) {
		input.PathParams[name], _ = url.PathUnescape(values[i+1])
	}
	return openapi3filter.ValidateRequest(context.Background(), input)
}
