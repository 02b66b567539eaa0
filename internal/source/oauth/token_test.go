package oauth

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/oauth2"
)

func TestARefusalKeepsOnlyItsCode(t *testing.T) {
	for said, want := range map[string]string{
		"invalid_client": "400 invalid_client", "invalid_client Basic Y2k6c2Vj": "400 invalid_client", "bad:Y2k6c2Vj": "400",
	} {
		err := withoutBody(&oauth2.RetrieveError{Response: &http.Response{StatusCode: http.StatusBadRequest}, ErrorCode: said})
		if !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q gives %v", said, err)
		}
	}
}

func TestAReleasedTokenFileOpens(t *testing.T) {
	g, err := store("testdata/token-1c756c8.json").read()
	if err != nil || g.ClientID != "c" || g.Token.RefreshToken != "hush-refresh-1" || !strings.HasSuffix(g.TokenURL, "/token") {
		t.Errorf("got %+v, %v", g, err)
	}
}
