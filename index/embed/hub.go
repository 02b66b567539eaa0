package embed

import (
	"cmp"
	"context"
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

	"github.com/go-json-experiment/json"
)

// longestSilence is how long a download may go without receiving a byte.
const longestSilence = 2 * time.Minute

// Open loads a model from a folder or, given a Hugging Face name such as "minishlab/potion-base-8M" or
// "owner/name@revision", from the user's cache directory. It downloads a model that is not there yet,
// and otherwise uses no network. It honours HF_ENDPOINT, HF_TOKEN and HF_HUB_OFFLINE.
//
// progress, if not nil, is told how many bytes of a file have arrived; total is -1 if unknown.
func Open(ctx context.Context, model string, progress func(file string, done, total int64)) (*Model, error) {
	owner, _, _ := strings.Cut(model, "/")
	_, notOnDisk := os.Stat(model)
	isName := regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*(@\w[\w.-]*)?$`).MatchString(model)
	switch {
	case isFolder(model):
		return Load(model)
	case notOnDisk == nil:
		return nil, fmt.Errorf("model %s is a file; name the folder that holds %s", model, tensorsFile)
	case !isName:
		return nil, fmt.Errorf("model %q is neither a folder nor a Hugging Face name such as minishlab/potion-base-8M", model)
	case isFolder(owner):
		// A slip in a relative path must not download a stranger's model of that name.
		return nil, fmt.Errorf("model %s: no such folder in %s", model, owner)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", model, err)
	}
	folder := filepath.Join(cache, "toolcrib", "models", filepath.FromSlash(model))
	if !isFolder(folder) {
		if err := download(ctx, model, folder, progress); err != nil {
			return nil, fmt.Errorf("model %s: %w", model, err)
		}
	}
	loaded, err := LoadFS(os.DirFS(folder), model)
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
	switch strings.ToLower(os.Getenv("HF_HUB_OFFLINE")) {
	case "1", "true", "yes", "on":
		return errors.New("not downloaded yet, and HF_HUB_OFFLINE is set")
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(folder), ".download-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	name, revision, _ := strings.Cut(model, "@")
	base := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/") + "/" + name + "/resolve/" + cmp.Or(revision, "main")
	for _, file := range []string{configFile, tokenizerFile, tensorsFile} {
		path := filepath.Join(scratch, file)
		if err := fetch(ctx, base+"/"+file, path, progress); err != nil {
			return fmt.Errorf("downloading %s: %w", file, err)
		}
		if file == configFile && describesTransformer(path) {
			return ErrNotStatic
		}
	}
	if _, err := LoadFS(os.DirFS(scratch), model); err != nil {
		return err
	}
	// Another process may have got there first.
	if err := os.Rename(scratch, folder); err != nil && !isFolder(folder) {
		return err
	}
	return nil
}

// describesTransformer saves the user from downloading hundreds of megabytes that cannot be used.
func describesTransformer(configPath string) bool {
	var config struct {
		Layers int `json:"num_hidden_layers"`
	}
	data, err := os.ReadFile(configPath)
	return err == nil && json.Unmarshal(data, &config) == nil && config.Layers > 0
}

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
	if token := os.Getenv("HF_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %d %s; check the name, set HF_TOKEN for a private model, or give a folder",
			request.URL.Host, response.StatusCode, http.StatusText(response.StatusCode))
	}
	if response.ContentLength > mostFileBytes {
		return errors.New("it is over the limit of 2 GiB")
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	var done int64
	_, err = io.Copy(file, io.TeeReader(io.LimitReader(response.Body, mostFileBytes+1), watcher(func(n int) {
		silence.Reset(longestSilence)
		if done += int64(n); progress != nil {
			progress(filepath.Base(path), done, response.ContentLength)
		}
	})))
	return errors.Join(err, file.Close())
}

// watcher is told the size of each write.
type watcher func(bytes int)

func (w watcher) Write(data []byte) (int, error) {
	w(len(data))
	return len(data), nil
}
