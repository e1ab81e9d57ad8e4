package live

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/words"
)

// object is parsed only as deep as it must be to drop its managedFields, which are most of its size.
type object map[string]json.RawMessage

// list reads every page of a kind. It starts again if the server has forgotten where it was.
func (c *Client) list(ctx context.Context, k kind, namespace, fields string) (files []rollcast.File, err error) {
	for range mostTries {
		if files, err = c.pages(ctx, k, namespace, fields); !refusedWith(err, http.StatusGone) {
			break
		}
	}
	return files, err
}

// pages gives an object that people read a file of its own, with the lines of `kubectl get -o yaml`.
func (c *Client) pages(ctx context.Context, k kind, namespace, fields string) ([]rollcast.File, error) {
	query := url.Values{}
	if c.options.ChunkSize > 0 {
		query.Set("limit", strconv.Itoa(c.options.ChunkSize))
	}
	if fields != "" {
		query.Set("fieldSelector", fields)
	}
	var files []rollcast.File
	var lines [][]byte
	for {
		var page struct {
			Metadata struct{ Continue string }
			Items    []object
		}
		if _, err := c.get(ctx, k.path(namespace), query, &page); err != nil {
			return nil, err
		}
		for _, item := range page.Items {
			name, data, err := item.encode(k)
			if err != nil {
				return nil, fmt.Errorf("the server sent a %s that cannot be read: %w", k.Name, err)
			}
			if k.bulk {
				lines = append(lines, data)
			} else {
				files = append(files, rollcast.File{Name: name + words.Live, Data: data})
			}
		}
		if next := page.Metadata.Continue; next == "" || next == query.Get("continue") {
			break
		}
		query.Set("continue", page.Metadata.Continue)
	}
	if k.bulk {
		list := slices.Concat([]byte(`{"apiVersion":"v1","kind":"List","items":[`+"\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]}\n"))
		files = append(files, rollcast.File{Name: k.fileName(namespace), Data: list})
	}
	return files, nil
}

func (k kind) fileName(namespace string) string { return path.Join(namespace, k.Resource) + words.Live }

func (o object) encode(k kind) (name string, data []byte, err error) {
	var meta object
	var named struct{ Namespace, Name string }
	if err := json.Unmarshal(o["metadata"], &meta); err != nil {
		return "", nil, err
	}
	delete(meta, "managedFields")
	o["apiVersion"], o["kind"] = json.RawMessage(strconv.Quote(k.APIVersion)), json.RawMessage(strconv.Quote(k.Name))
	if o["metadata"], err = json.Marshal(meta); err == nil {
		data, err = json.Marshal(o)
	}
	if err != nil || k.bulk {
		return "", data, err
	}
	if err = json.Unmarshal(o["metadata"], &named); err == nil {
		data, err = yaml.JSONToYAML(data)
	}
	return path.Join(named.Namespace, strings.ToLower(k.Name), named.Name), data, err
}
