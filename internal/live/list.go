package live

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/words"
)

// object is parsed only as deep as it must be to drop its managedFields, which are most of its size.
type object map[string]json.RawMessage

// The pager takes only a runtime.Object.
func (object) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (o object) DeepCopyObject() runtime.Object { return maps.Clone(o) }

// page is one answer to a list.
type page struct {
	metav1.ListMeta `json:"metadata"`
	Items           []object
}

func (*page) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (p *page) DeepCopyObject() runtime.Object {
	return &page{ListMeta: p.ListMeta, Items: slices.Clone(p.Items)}
}

// list reads every page of a kind. It starts again if the server has forgotten where it was.
func (c *Client) list(ctx context.Context, k kind, namespace, fields string) (files []rollcast.File, err error) {
	for range mostTries {
		files, err = c.listOnce(ctx, k, namespace, fields)
		if !hasStatus(err, http.StatusGone) {
			break
		}
	}
	return files, err
}

// listOnce gives an object that people read a file of its own, with the lines of `kubectl get -o yaml`.
func (c *Client) listOnce(ctx context.Context, k kind, namespace, fields string) ([]rollcast.File, error) {
	var files []rollcast.File
	var lines [][]byte
	// With no buffer, the pager is at most one page ahead.
	pages := pager.ListPager{PageSize: int64(c.options.ChunkSize), PageFn: c.pageReader(k.path(namespace))}
	err := pages.EachListItem(ctx, metav1.ListOptions{FieldSelector: fields}, func(item runtime.Object) error {
		name, data, err := item.(*object).encode(k)
		if err != nil {
			return fmt.Errorf("the server sent a %s that cannot be read: %w", k.Name, err)
		}
		if k.bulk {
			lines = append(lines, data)
		} else {
			files = append(files, rollcast.File{Name: name + words.Live, Data: data})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if k.bulk {
		list := slices.Concat([]byte(`{"apiVersion":"v1","kind":"List","items":[`+"\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]}\n"))
		files = append(files, rollcast.File{Name: k.fileName(namespace), Data: list})
	}
	return files, nil
}

func (c *Client) pageReader(path string) pager.ListPageFunc {
	return func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		options.Limit = max(options.Limit, 0)
		query, err := metav1.ParameterCodec.EncodeParameters(&options, metav1.SchemeGroupVersion)
		if err != nil {
			return nil, err
		}
		var next page
		if _, err := c.get(ctx, path, query, &next); err != nil {
			return nil, err
		}
		if next.Continue == options.Continue { // the pager would ask for this page for ever
			next.Continue = ""
		}
		return &next, nil
	}
}

func (k kind) fileName(namespace string) string { return path.Join(namespace, k.Resource) + words.Live }

func (o object) encode(k kind) (name string, data []byte, err error) {
	var meta object
	var named struct{ Namespace, Name string }
	if err := json.Unmarshal(o["metadata"], &meta); err != nil {
		return "", nil, err
	}
	delete(meta, "managedFields")
	o["apiVersion"] = json.RawMessage(strconv.Quote(k.APIVersion))
	o["kind"] = json.RawMessage(strconv.Quote(k.Name))
	o["metadata"], err = json.Marshal(meta)
	if err == nil {
		data, err = json.Marshal(o)
	}
	if err != nil || k.bulk {
		return "", data, err
	}
	err = json.Unmarshal(o["metadata"], &named)
	if err == nil {
		data, err = yaml.JSONToYAML(data)
	}
	return path.Join(named.Namespace, strings.ToLower(k.Name), named.Name), data, err
}
