package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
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

// entry is one object, encoded as it is given out.
type entry struct {
	// ObjectMeta has only what a reflector reads.
	metav1.ObjectMeta
	file rollcast.File
}

func (*entry) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (e *entry) DeepCopyObject() runtime.Object { return new(*e) }

// entries are all of a kind, at one version.
type entries struct {
	metav1.ListMeta
	Items []*entry
}

func (*entries) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (e *entries) DeepCopyObject() runtime.Object {
	return &entries{ListMeta: e.ListMeta, Items: slices.Clone(e.Items)}
}

// query is what one list asks for.
type query struct {
	kind
	namespace, selector string
}

// list gives an object that people read a file of its own, with the lines of `kubectl get -o yaml`.
func (c *Client) list(ctx context.Context, k kind, namespace, fields string) ([]rollcast.File, error) {
	read := c.fetch
	if c.mirror != nil {
		read = c.mirror.read
	}
	listed, err := read(ctx, query{kind: k, namespace: namespace, selector: fields})
	if err != nil {
		return nil, err
	}
	var files []rollcast.File
	var lines [][]byte
	for _, item := range listed.Items {
		if k.bulk {
			lines = append(lines, item.file.Data)
		} else {
			files = append(files, item.file)
		}
	}
	if k.bulk {
		list := slices.Concat([]byte(`{"apiVersion":"v1","kind":"List","items":[`+"\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]}\n"))
		files = append(files, rollcast.File{Name: k.fileName(namespace), Data: list})
	}
	return files, nil
}

// fetch reads every page of a kind. It starts again if the server has forgotten where it was.
func (c *Client) fetch(ctx context.Context, q query) (listed *entries, err error) {
	for range mostTries {
		listed, err = c.fetchOnce(ctx, q)
		if !hasStatus(err, http.StatusGone) {
			break
		}
	}
	return listed, err
}

func (c *Client) fetchOnce(ctx context.Context, q query) (*entries, error) {
	listed := &entries{}
	// With no buffer, the pager is at most one page ahead.
	pages := pager.ListPager{PageSize: int64(c.options.ChunkSize), PageFn: c.pageReader(q.path(q.namespace), &listed.ResourceVersion)}
	err := pages.EachListItem(ctx, metav1.ListOptions{FieldSelector: q.selector}, func(item runtime.Object) error {
		encoded, err := item.(*object).encode(q.kind)
		listed.Items = append(listed.Items, encoded)
		return err
	})
	return listed, err
}

func (c *Client) pageReader(path string, version *string) pager.ListPageFunc {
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
		*version = next.ResourceVersion
		if next.Continue == options.Continue { // the pager would ask for this page for ever
			next.Continue = ""
		}
		return &next, nil
	}
}

func (k kind) fileName(namespace string) string { return path.Join(namespace, k.Resource) + words.Live }

func (o object) encode(k kind) (*entry, error) {
	var meta object
	var named struct{ Namespace, Name, ResourceVersion string }
	err := errors.Join(json.Unmarshal(o["metadata"], &meta), json.Unmarshal(o["metadata"], &named))
	delete(meta, "managedFields")
	var data []byte
	if err == nil {
		o["apiVersion"] = json.RawMessage(strconv.Quote(k.APIVersion))
		o["kind"] = json.RawMessage(strconv.Quote(k.Name))
		o["metadata"], _ = json.Marshal(meta) // it has just been decoded
		data, err = json.Marshal(o)
	}
	if err == nil && !k.bulk {
		data, err = yaml.JSONToYAML(data)
	}
	if err != nil {
		return nil, fmt.Errorf("the server sent a %s that cannot be read: %w", k.Name, err)
	}
	return &entry{
		ObjectMeta: metav1.ObjectMeta{Namespace: named.Namespace, Name: named.Name, ResourceVersion: named.ResourceVersion},
		file:       rollcast.File{Name: path.Join(named.Namespace, strings.ToLower(k.Name), named.Name) + words.Live, Data: data},
	}, nil
}
