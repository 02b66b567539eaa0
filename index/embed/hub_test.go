package embed

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/toolcrib/toolcrib/internal/testkit/embedtest"
)

// startHub serves files as the model acme/tiny, gives the test an empty cache, and counts requests.
func startHub(t *testing.T, files fstest.MapFS) *atomic.Int32 {
	var requests atomic.Int32
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		folder, name := path.Split(r.URL.Path)
		if r.Header.Get("Authorization") != "Bearer made-up" || folder != "/acme/tiny/resolve/main/" && folder != "/acme/tiny/resolve/v2/" {
			http.NotFound(w, r)
			return
		}
		if stated := files[name+".sha256"]; stated != nil {
			w.Header().Set("ETag", fmt.Sprintf("%q", stated.Data))
		}
		http.ServeFileFS(w, r, files, name)
	}))
	t.Cleanup(hub.Close)
	home := t.TempDir()
	for name, value := range map[string]string{
		"HF_ENDPOINT": hub.URL, "HF_TOKEN": "made-up", "HF_HUB_OFFLINE": "", "TRANSFORMERS_OFFLINE": "",
		"HF_HOME": "", "HF_HUB_CACHE": "", "HF_TOKEN_PATH": "", "XDG_CACHE_HOME": home, "HOME": home, "LocalAppData": home,
	} {
		t.Setenv(name, value)
	}
	return &requests
}

func TestOpenDownloadsOnce(t *testing.T) {
	files := embedtest.Model("cat", "dog")
	requests := startHub(t, files)
	for _, name := range []string{"acme/tiny", "acme/tiny@v2"} {
		var arrived int64
		model, err := Open(t.Context(), name, func(_ string, done, _ int64) { arrived = done })
		if err != nil {
			t.Fatal(err)
		}
		if model.Model().Digest != mustLoad(t, files).Model().Digest || arrived != int64(len(files[tensorsFile].Data)) {
			t.Errorf("got %v after %d bytes", model.Model(), arrived)
		}
		if _, err := Open(t.Context(), name, nil); err != nil || requests.Swap(0) != 3 {
			t.Errorf("the second use of %s: %v, or it used the network", name, err)
		}
	}
}

func TestAFailedDownloadIsNotKept(t *testing.T) {
	files := embedtest.Model("cat", "dog")
	startHub(t, files)
	whole := files[tensorsFile].Data
	files[tensorsFile].Data = whole[:len(whole)-4]
	if _, err := Open(t.Context(), "acme/tiny", nil); err == nil {
		t.Fatal("half a model was accepted")
	}
	files[tensorsFile].Data = whole
	if _, err := Open(t.Context(), "acme/tiny", nil); err != nil {
		t.Errorf("the second try: %v", err)
	}
}

func TestATransformerIsRefusedBeforeItsWeightsAreFetched(t *testing.T) {
	requests := startHub(t, fstest.MapFS{configFile: {Data: []byte(`{"num_hidden_layers": 6}`)}})
	if _, err := Open(t.Context(), "acme/tiny", nil); !errors.Is(err, ErrUnsupported) || requests.Load() != 1 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestNamesThatAreNotFetched(t *testing.T) {
	requests := startHub(t, nil)
	t.Chdir(t.TempDir())
	if err := os.CopyFS("models", embedtest.Model("cat")); err != nil {
		t.Fatal(err)
	}
	wantError := func(name, want string) {
		t.Helper()
		if _, err := Open(t.Context(), name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", name, err, want)
		}
	}
	for _, name := range []string{"", "tiny", "../tiny", "./tiny", "a/b/c", "a/..", "a/b@../c", "a/b?c"} {
		wantError(name, "neither a folder nor")
	}
	wantError("models/tiny", "no such folder")
	wantError("models/model.safetensors", "is a file")
	t.Setenv("HF_HUB_OFFLINE", "1")
	wantError("acme/tiny", "HF_HUB_OFFLINE")
	if requests.Load() > 0 {
		t.Error("the network was used")
	}
	t.Setenv("HF_HUB_OFFLINE", "0")
	wantError("acme/other", "answered 404")
}

func TestDamagedWeightsAreNotKept(t *testing.T) {
	files := embedtest.Model("cat", "dog")
	startHub(t, files)
	whole := files[tensorsFile].Data
	pins["acme/tiny"] = pin{"main", mustLoad(t, files).Model().Digest}
	t.Cleanup(func() { delete(pins, "acme/tiny") })
	files[tensorsFile].Data = append(slices.Clone(whole[:len(whole)-8]), 1, 0, 0, 0, 1, 0, 0, 0)
	if _, err := Open(t.Context(), "acme/tiny", nil); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a pinned revision gives %v", err)
	}
	files[tensorsFile+".sha256"] = &fstest.MapFile{Data: fmt.Appendf(nil, "%x", sha256.Sum256(whole))}
	if _, err := Open(t.Context(), "acme/tiny@v2", nil); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a revision whose digest the hub states gives %v", err)
	}
	files[tensorsFile].Data = whole
	for _, name := range []string{"acme/tiny", "acme/tiny@v2"} {
		if _, err := Open(t.Context(), name, nil); err != nil {
			t.Errorf("the second try of %s: %v", name, err)
		}
	}
}

func TestHuggingFaceHome(t *testing.T) {
	files := embedtest.Model("cat", "dog")
	requests := startHub(t, files)
	home := t.TempDir()
	t.Setenv("HF_HOME", home)
	t.Setenv("HF_TOKEN", "")
	err := os.CopyFS(home, fstest.MapFS{
		"token":                            {Data: []byte("made-up\n")},
		"hub/models--acme--kept/refs/main": {Data: []byte("abc")},
		"hub/models--acme--kept/.no_exist/abc/modules.json": {},
	})
	if err := errors.Join(err, os.CopyFS(filepath.Join(home, "hub/models--acme--kept/snapshots/abc"), files)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TRANSFORMERS_OFFLINE", "1")
	if _, err := Open(t.Context(), "acme/tiny", nil); err == nil || !strings.Contains(err.Error(), "TRANSFORMERS_OFFLINE") {
		t.Errorf("offline, a model that is not cached gives %v", err)
	}
	kept, err := Open(t.Context(), "acme/kept", nil)
	if err != nil || requests.Load() != 0 {
		t.Fatalf("the cached model gives %v after %d requests", err, requests.Load())
	}
	if _, err := find(kept.Model(), ""); err != nil {
		t.Errorf("a bundle does not find the cached model: %v", err)
	}
	t.Setenv("TRANSFORMERS_OFFLINE", "")
	if _, err := Open(t.Context(), "acme/tiny", nil); err != nil {
		t.Errorf("the saved token was not sent: %v", err)
	}
}
