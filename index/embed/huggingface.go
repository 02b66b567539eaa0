package embed

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file reads the settings and the cache of the huggingface_hub library, which most users' models came through.

func huggingFaceHome() string {
	home, _ := os.UserHomeDir()
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	return cmp.Or(os.Getenv("HF_HOME"), filepath.Join(cache, "huggingface"))
}

func isSwitchedOn(variable string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(os.Getenv(variable)))
}

// offlineVariable returns the name of the variable that forbids downloads, or "".
func offlineVariable() string {
	variable := "HF_HUB_OFFLINE"
	if os.Getenv(variable) == "" {
		variable = "TRANSFORMERS_OFFLINE"
	}
	if isSwitchedOn(variable) {
		return variable
	}
	return ""
}

// hubToken returns the user's token: the one in HF_TOKEN, or else the one that "hf auth login" has saved.
func hubToken() string {
	token := os.Getenv("HF_TOKEN")
	if token != "" || isSwitchedOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return strings.TrimSpace(token)
	}
	// Most users have no such file, and need none.
	saved, _ := os.ReadFile(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(huggingFaceHome(), "token")))
	return strings.TrimSpace(string(saved))
}

// sharedSnapshot returns the folder in which huggingface_hub keeps a model, or "" if it does not have all of it.
func sharedSnapshot(model string) string {
	name, revision := nameAndRevision(model)
	cache := cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"),
		filepath.Join(huggingFaceHome(), "hub"))
	repository := filepath.Join(cache, "models--"+strings.ReplaceAll(name, "/", "--"))
	if commit, err := os.ReadFile(filepath.Join(repository, "refs", revision)); err == nil {
		revision = strings.TrimSpace(string(commit))
	}
	snapshot := filepath.Join(repository, "snapshots", revision)
	has := func(folder, file string) bool {
		_, err := os.Stat(filepath.Join(folder, file))
		return err == nil
	}
	// A program that loads only the encoder leaves out the files that say how to pool, and the vectors would differ.
	// The library records the files that it asked for and that the model lacks.
	knowsModules := has(snapshot, modulesFile) || has(filepath.Join(repository, ".no_exist", revision), modulesFile)
	if knowsModules && has(snapshot, tokenizerFile) && has(snapshot, tensorsFile) {
		return snapshot
	}
	return ""
}
