package render

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// NotFetched is the error that something remote is needed, and is not in the cache.
type NotFetched struct {
	What    string
	IsChart bool
}

func (n NotFetched) Error() string { return n.What + " is remote" }

// RemoteChart names a chart in a repository.
type RemoteChart struct {
	// Repository is an http, https or oci address, or @NAME for one that `helm repo add` has named.
	Repository, Name, Version string
}

// Chart gives a remote chart's archive: by `helm pull` if it may be fetched, and else from an earlier fetch.
func (r *Renderer) Chart(ctx context.Context, c RemoteChart, fetch bool) ([]byte, error) {
	missing := NotFetched{What: strings.TrimSpace("chart " + c.Name + " " + c.Version), IsChart: true}
	return r.remote(keyOf("chart", c.Repository, c.Name, c.Version), fetch, missing, func() ([]byte, error) {
		p, err := r.programs.find(ctx, Helm)
		if err != nil {
			return nil, err
		}
		folder, err := r.scratchFolder()
		if err != nil {
			return nil, err
		}
		if _, err := p.run(ctx, c.pullArgs(folder), true); err != nil {
			return nil, err
		}
		pulled, err := os.ReadDir(folder)
		if err != nil || len(pulled) != 1 {
			return nil, fmt.Errorf("helm pull left no single archive of %s", c.Name)
		}
		return os.ReadFile(filepath.Join(folder, pulled[0].Name()))
	})
}

func (c RemoteChart) pullArgs(folder string) []string {
	args := []string{"pull", "--destination=" + folder}
	if c.Version != "" {
		args = append(args, "--version="+c.Version)
	}
	repository := strings.TrimSuffix(c.Repository, "/")
	if strings.HasPrefix(repository, "http://") || strings.HasPrefix(repository, "https://") {
		return append(args, "--repo="+repository, "--", c.Name)
	}
	return append(args, "--", strings.TrimPrefix(strings.TrimPrefix(repository, "@"), "alias:")+"/"+c.Name)
}

// Base gives the objects of a kustomization's remote resource, in the same way.
func (r *Renderer) Base(ctx context.Context, address string, fetch bool) ([]byte, error) {
	return r.remote(keyOf("base", address), fetch, NotFetched{What: "resource " + address}, func() ([]byte, error) {
		wrapper, _ := json.Marshal(map[string][]string{"resources": {address}}) // strings always encode
		files := NewFiles(map[string][]byte{"kustomization.yaml": wrapper})
		return r.Render(ctx, Job{Tool: Kustomize, Args: []string{"$0"}, Inputs: []Files{files}, Online: true})
	})
}

// remote asks again whenever it may, since a version can be a range and a tag can move.
func (r *Renderer) remote(key string, fetch bool, missing NotFetched, get func() ([]byte, error)) ([]byte, error) {
	return r.outputs.Get(key, func() ([]byte, error) {
		if !fetch {
			if stored, found := r.cache.read(fetched, key); found {
				return stored, nil
			}
			return nil, missing
		}
		data, err := get()
		if err != nil {
			return nil, FetchFailed{fmt.Errorf("%s could not be fetched: %w", missing.What, err)}
		}
		if _, isClean := withoutSecretData(data); isClean || missing.IsChart {
			_ = r.cache.write(fetched, key, data) // this run has it all the same
		}
		return data, nil
	})
}

// FetchFailed is the error of a fetch.
type FetchFailed struct{ error }

func (f FetchFailed) Unwrap() error { return f.error }
