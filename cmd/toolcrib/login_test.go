package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"github.com/toolcrib/toolcrib/internal/testkit/mock"
)

// The program "browser" follows an address and its redirects.
func init() {
	programs["browser"] = func() {
		if response, err := http.Get(os.Args[1]); err == nil {
			response.Body.Close()
		}
	}
}

// A provider is a hosted server and its authorization server. A refresh token is good once.
type provider struct {
	*httptest.Server
	mutex                   sync.Mutex
	access, refresh, pkce   string
	issued                  int
	revoked, strayed, state string
	// client is the one that last asked to sign in, and onToken is called as a token is issued.
	client  string
	onToken func()
	// pages replaces the answers to some paths.
	pages map[string]string
}

func newProvider(t *testing.T) *provider {
	p, routes := &provider{}, http.NewServeMux()
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		w.Header().Set("Content-Type", "application/json")
		page, isReplaced := p.pages[r.URL.Path]
		if !isReplaced {
			routes.ServeHTTP(w, r)
			return
		}
		if strings.HasPrefix(page, "<") {
			w.Header().Set("Content-Type", "text/html")
		}
		fmt.Fprint(w, strings.ReplaceAll(page, "URL", p.URL))
	}))
	t.Cleanup(p.Close)
	reply := func(path, body string) {
		routes.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.ReplaceAll(body, "URL", p.URL)) })
	}
	reply("/.well-known/oauth-protected-resource/mcp", `{"resource": "URL/mcp", "authorization_servers": ["URL"]}`)
	reply("/.well-known/oauth-authorization-server", `{"issuer": "URL", "authorization_endpoint": "URL/authorize", "token_endpoint": "URL/token",
		"registration_endpoint": "URL/register", "revocation_endpoint": "URL/revoke", "code_challenge_methods_supported": ["S256"]}`)
	reply("/register", `{"client_id": "c", "token_endpoint_auth_method": "none"}`)
	routes.HandleFunc("/authorize", func(w http.ResponseWriter, r *http.Request) {
		p.pkce, p.client = r.FormValue("code_challenge"), r.FormValue("client_id")
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?code=hush-code&state="+cmp.Or(p.state, r.FormValue("state")), http.StatusFound)
	})
	routes.HandleFunc("/token", p.token)
	routes.HandleFunc("/revoke", func(_ http.ResponseWriter, r *http.Request) { p.revoked += r.FormValue("token") + " " })
	routes.HandleFunc("/other", func(_ http.ResponseWriter, r *http.Request) { p.strayed += r.Header.Get("Authorization") })
	routes.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if given := r.Header.Get("Authorization"); given != "Bearer "+p.access || p.access == "" {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "bad: "+given, http.StatusUnauthorized)
		} else if r.URL.RawQuery == "moved" {
			http.Redirect(w, r, "/other", http.StatusTemporaryRedirect)
		} else {
			(&mock.Server{Name: "shop", Pages: []string{mock.Tool("get_" + p.access)}}).Streamable().ServeHTTP(w, r)
		}
	})
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("BROWSER", "browser")
	t.Chdir(t.TempDir())
	return p
}

func (p *provider) token(w http.ResponseWriter, r *http.Request) {
	_, secret, _ := r.BasicAuth()
	valid := map[string]bool{
		"authorization_code": oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == p.pkce,
		"refresh_token":      r.FormValue("refresh_token") == p.refresh,
		"client_credentials": secret == "hush-secret",
	}[r.FormValue("grant_type")]
	if !valid || r.FormValue("resource") != p.URL+"/mcp" {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"error": "invalid_grant", "error_description": %q}`, r.Form.Encode()+secret)
		return
	}
	p.issued++
	if p.onToken != nil {
		p.onToken()
	}
	p.access, p.refresh = fmt.Sprint("hush-access-", p.issued), fmt.Sprint("hush-refresh-", p.issued)
	fmt.Fprintf(w, `{"access_token": %q, "refresh_token": %q, "token_type": "Bearer", "expires_in": 3600}`, p.access, p.refresh)
}

func (p *provider) set(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change()
}

func wantQuietRun(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	if output := wantRun(t, status, want, args...); strings.Contains(output, "hush") {
		t.Errorf("a secret shows in: %s", output)
	}
}

func TestLoginRefreshAndLogout(t *testing.T) {
	p := newProvider(t)
	address := p.URL + "/mcp"
	wantQuietRun(t, 2, "toolcrib login "+address, "tokens", address)
	wantQuietRun(t, 0, "Signed in", "login", address)
	wantQuietRun(t, 0, "already", "login", address)
	wantQuietRun(t, 0, "get_***", "tokens", address)
	dir, _ := os.UserConfigDir()
	files, _ := filepath.Glob(filepath.Join(dir, "toolcrib", "tokens", "*.json"))
	if info, err := os.Stat(files[0]); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the token's file is %v, %v", info.Mode(), err)
	}

	p.set(func() { p.access = "" })
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if output, err := exec.Command("toolcrib", "tokens", address).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	group.Wait()
	wantQuietRun(t, 2, "", "tokens", address+"?moved")
	wantQuietRun(t, 2, "", "tokens", p.URL+"/other")
	p.set(func() {
		if p.issued != 2 || p.strayed != "" {
			t.Errorf("%d tokens were issued, and another resource got %q", p.issued, p.strayed)
		}
		p.access, p.refresh = "", ""
	})
	wantQuietRun(t, 2, "toolcrib login", "tokens", address)
	wantQuietRun(t, 0, "Revoked", "logout", address)
	wantQuietRun(t, 0, "not signed in", "logout", address)
	if p.revoked != "hush-access-2 hush-refresh-2 " {
		t.Errorf("revoked %q", p.revoked)
	}
}

func TestLoginChecksStateAndScheme(t *testing.T) {
	p := newProvider(t)
	p.state = "another"
	wantQuietRun(t, 2, "state", "login", p.URL+"/mcp")
	wantQuietRun(t, 2, "needs https", "login", "http://shop.invalid/mcp")
}

func TestTheRedirectCanBePasted(t *testing.T) {
	p := newProvider(t)
	t.Setenv("BROWSER", "no-such-browser")
	keys, typing := io.Pipe()
	terminal := writerFunc(func(text []byte) (int, error) {
		if page := regexp.MustCompile(`http\S+/authorize\S+`).Find(text); page != nil {
			request, _ := http.NewRequest(http.MethodGet, string(page), nil)
			if response, err := http.DefaultTransport.RoundTrip(request); err == nil {
				response.Body.Close()
				go fmt.Fprintf(typing, "\n %s\r\n", response.Header.Get("Location"))
			}
		}
		return len(text), nil
	})
	if status := run([]string{"login", p.URL + "/mcp"}, keys, io.Discard, terminal); status != 0 || p.issued != 1 {
		t.Errorf("status %d, %d tokens", status, p.issued)
	}
}

func TestClientCredentials(t *testing.T) {
	p := newProvider(t)
	settings := "servers:\n  shop: {url: '" + p.URL + "/mcp', oauth: {client_id: ci, client_secret: '${SHOP_SECRET}'}}\n"
	if err := os.WriteFile("toolcrib.yaml", []byte(settings), 0o666); err != nil {
		t.Fatal(err)
	}
	wantQuietRun(t, 2, "SHOP_SECRET is not set", "pull")
	t.Setenv("SHOP_SECRET", "hush-wrong")
	wantQuietRun(t, 2, "invalid_grant", "pull")
	t.Setenv("SHOP_SECRET", "hush-secret")
	wantQuietRun(t, 0, "1 tool", "pull")
}

func TestDiscoveryFindsTheNamedIssuerBehindAHomePage(t *testing.T) {
	p := newProvider(t)
	p.pages = map[string]string{
		"/.well-known/oauth-protected-resource/mcp": `{"resource": "URL/mcp", "authorization_servers": ["URL/staff", "URL"]}`,
		"/.well-known/oauth-authorization-server":   "<html>Welcome</html>",
		"/.well-known/openid-configuration": `{"issuer": "URL", "authorization_endpoint": "URL/authorize", "token_endpoint": "URL/token",
			"client_id_metadata_document_supported": true, "code_challenge_methods_supported": ["S256"]}`,
	}
	const settings = "servers: {shop: {url: %[1]s/mcp, oauth: {issuer: %[1]s, client_id: ours, client_metadata_url: https://app.example/c}}}"
	if err := os.WriteFile("toolcrib.yaml", fmt.Appendf(nil, settings, p.URL), 0o666); err != nil {
		t.Fatal(err)
	}
	wantQuietRun(t, 0, "Signed in", "login", "shop")
	p.set(func() {
		if p.client != "ours" {
			t.Errorf("signed in as %q, and not as the registered client", p.client)
		}
	})
}

func tokenFile(t *testing.T) string {
	dir, _ := os.UserConfigDir()
	files, _ := filepath.Glob(filepath.Join(dir, "toolcrib", "tokens", "*.json"))
	if len(files) != 1 {
		t.Fatalf("the token files are %v", files)
	}
	return files[0]
}

func TestADamagedTokenFileBlocksNeitherLoginNorLogout(t *testing.T) {
	address := newProvider(t).URL + "/mcp"
	damage := func() {
		if err := os.Truncate(tokenFile(t), 20); err != nil {
			t.Fatal(err)
		}
	}
	wantQuietRun(t, 0, "Signed in", "login", address)
	damage()
	wantQuietRun(t, 2, "is damaged; run toolcrib login", "tokens", address)
	wantQuietRun(t, 0, "Signed in", "login", address)
	damage()
	wantQuietRun(t, 0, "Deleted the damaged", "logout", address)
	wantQuietRun(t, 0, "not signed in", "logout", address)
}

func TestARefreshedTokenThatCannotBeSavedIsReported(t *testing.T) {
	p := newProvider(t)
	wantQuietRun(t, 0, "Signed in", "login", p.URL+"/mcp")
	file := tokenFile(t)
	p.set(func() {
		p.access = ""
		// No file can be renamed over a folder.
		p.onToken = func() { _, _ = os.Remove(file), os.Mkdir(file, 0o700) }
	})
	wantQuietRun(t, 2, "could not be saved", "tokens", p.URL+"/mcp")
}
