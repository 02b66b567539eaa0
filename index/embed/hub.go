package embed

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// longestSilence is how long a download may go without receiving a byte.
const longestSilence = 2 * time.Minute

func isHubName(model string) bool {
	return regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*(@\w[\w.-]*)?$`).MatchString(model)
}

// Open loads a model from a folder or, given a Hugging Face name such as [English] or
// "owner/name@revision", from toolcrib's cache or huggingface_hub's. It downloads a model that is in neither,
// and otherwise uses no network. It honours that library's variables, such as HF_TOKEN, and its saved token.
//
// progress, if not nil, is told how many bytes of a file have arrived; total is -1 if unknown.
func Open(ctx context.Context, model string, progress func(file string, done, total int64)) (*Model, error) {
	owner, _, _ := strings.Cut(model, "/")
	_, notOnDisk := os.Stat(model)
	switch {
	case isFolder(model):
		loaded, err := Load(model)
		if err == nil {
			remember(loaded.identity, model)
		}
		return loaded, err
	case notOnDisk == nil:
		return nil, fmt.Errorf("model %s is a file; name the folder that holds %s", model, tensorsFile)
	case !isHubName(model):
		return nil, fmt.Errorf("model %q is neither a folder nor a Hugging Face name such as %s", model, English)
	case isFolder(owner):
		// A slip in a relative path must not download a stranger's model of that name.
		return nil, fmt.Errorf("model %s: no such folder in %s", model, owner)
	}
	folder, err := cachePath(model)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", model, err)
	}
	if !isFolder(folder) {
		snapshot := sharedSnapshot(model)
		if snapshot != "" {
			// A copy that cannot be loaded is another program's to repair.
			if loaded, err := loadNamed(snapshot, model); err == nil {
				return loaded, nil
			}
		}
		if err := download(ctx, model, folder, progress); err != nil {
			return nil, fmt.Errorf("model %s: %w", model, err)
		}
	}
	loaded, err := loadNamed(folder, model)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w; delete %s to download it again", model, err, folder)
	}
	return loaded, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// download fills a scratch folder and renames it, so that the cache never holds half a model.
func download(ctx context.Context, model, folder string, progress func(string, int64, int64)) error {
	variable := offlineVariable()
	if variable != "" {
		return fmt.Errorf("not downloaded yet, and %s is set", variable)
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(folder), ".download-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	name, revision := nameAndRevision(model)
	hub := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	if err := fetchAll(ctx, hub+"/"+name+"/resolve/"+revision+"/", scratch, progress); err != nil {
		return err
	}
	if _, err := loadNamed(scratch, model); err != nil {
		return err
	}
	// Another process may have got there first.
	if err := os.Rename(scratch, folder); err != nil && !isFolder(folder) {
		return err
	}
	return nil
}

// fetchAll gets the small files first, which saves downloading hundreds of megabytes that cannot be used.
func fetchAll(ctx context.Context, base, folder string, progress func(string, int64, int64)) error {
	get := func(optional bool, files ...string) error {
		for _, file := range files {
			err := fetch(ctx, base+file, filepath.Join(folder, filepath.FromSlash(file)), progress)
			if err != nil && (!optional || !errors.Is(err, errNotOnHub)) {
				return fmt.Errorf("downloading %s: %w", file, err)
			}
		}
		return nil
	}
	if err := get(false, configFile); err != nil {
		return err
	}
	settings, err := readSentenceSettings(os.DirFS(folder))
	if settings != nil {
		err = get(true, modulesFile, poolingFile, lengthFile, promptsFile, tokenizerSettingsFile)
		if err == nil {
			_, err = readSentenceSettings(os.DirFS(folder))
		}
	}
	if err != nil {
		return err
	}
	return get(false, tokenizerFile, tensorsFile)
}

var errNotOnHub = errors.New("answered 404 Not Found")

func fetch(ctx context.Context, address, path string, progress func(string, int64, int64)) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(longestSilence, func() { cancel(fmt.Errorf("nothing arrived for %v", longestSilence)) })
	defer silence.Stop()
	defer func() {
		// The address is left out, as it may hold credentials or a signature.
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
	}()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	token := hubToken()
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	refusal := errNotOnHub
	if response.StatusCode != http.StatusOK {
		if response.StatusCode != http.StatusNotFound {
			refusal = fmt.Errorf("answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
		}
		return fmt.Errorf("%s %w; check the name, set HF_TOKEN for a private model, or give a folder",
			request.URL.Host, refusal)
	}
	if response.ContentLength > mostFileBytes {
		return errors.New("it is over the limit of 2 GiB")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	var done int64
	digest := sha256.New()
	watch := watcher(func(n int) {
		silence.Reset(longestSilence)
		done += int64(n)
		if progress != nil {
			progress(filepath.Base(path), done, response.ContentLength)
		}
	})
	_, err = io.Copy(io.MultiWriter(file, digest, watch), io.LimitReader(response.Body, mostFileBytes+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	stated := statedDigest(response)
	if stated != "" && stated != hex.EncodeToString(digest.Sum(nil)) {
		return errors.New("it arrived damaged, since it lacks the digest that the hub gave for it; try again")
	}
	return nil
}

// statedDigest returns the SHA-256 that the hub gives for a large file, or "". The hub redirects to another host for
// the content, whose own ETag is something else.
func statedDigest(response *http.Response) string {
	tag := response.Header.Get("ETag")
	for hop := response; hop != nil; hop = hop.Request.Response {
		linked := hop.Header.Get("X-Linked-Etag")
		if linked != "" || hop != response {
			tag = linked
		}
		if tag != "" && hop != response {
			break
		}
	}
	tag = strings.Trim(strings.TrimPrefix(tag, "W/"), `"`)
	if len(tag) != hex.EncodedLen(sha256.Size) {
		return ""
	}
	return strings.ToLower(tag)
}

// watcher is told the size of each write.
type watcher func(bytes int)

func (w watcher) Write(data []byte) (int, error) {
	w(len(data))
	return len(data), nil
}
