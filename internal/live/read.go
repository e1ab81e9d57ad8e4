package live

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Scope is the part of a cluster to read.
type Scope struct {
	Needs Need
	// Namespaces are read, or all if Everywhere is set. They are then what is left to read if that is forbidden.
	Namespaces []string
	Everywhere bool
}

// listing is what was got of one kind.
type listing struct {
	files   []rollcast.File
	omitted []result.Omission
	// forbidden is the server's error, if nothing of the kind could be listed.
	forbidden error
}

// Read lists each kind. One that is forbidden or absent is left out, and named.
func (c *Client) Read(ctx context.Context, scope Scope) (*rollcast.Cluster, error) {
	for _, namespace := range scope.Namespaces {
		if len(validation.IsDNS1123Label(namespace)) > 0 { // it becomes part of a path
			return nil, fmt.Errorf("%q cannot be the name of a namespace", namespace)
		}
	}
	var version struct{ GitVersion string }
	at, err := c.get(ctx, "/version", nil, &version)
	if _, refused := errors.AsType[statusError](err); refused && !hasStatus(err, http.StatusForbidden) {
		return nil, fmt.Errorf("cannot read cluster %s at %s: %w", c.name, c.server.Redacted(), err)
	} else if err != nil && !refused {
		return nil, err
	}
	kinds := kindsFor(scope.Needs)
	parts, err := c.readKinds(ctx, kinds, scope)
	if err != nil {
		return nil, err
	}
	cluster := &rollcast.Cluster{Name: c.name, Version: version.GitVersion, Namespace: c.Namespace, At: at}
	var anyPods bool
	var whyForbidden error
	for i, p := range parts {
		cluster.Files = append(cluster.Files, p.files...)
		cluster.Omitted = append(cluster.Omitted, p.omitted...)
		if kinds[i].need == 0 && !kinds[i].custom && p.forbidden == nil {
			anyPods = true
		} else if kinds[i].Name == manifest.Deployment {
			whyForbidden = p.forbidden
		}
	}
	if !anyPods {
		return nil, fmt.Errorf("you may list nothing that rollcast reads in cluster %s; docs/live.md has the role that it needs\n%w", c.name, whyForbidden)
	}
	if scope.Needs&Nodes != 0 {
		owners, err := c.readOwners(ctx, customOwners(kinds, parts), scope)
		if err != nil {
			return nil, err
		}
		for _, p := range owners {
			cluster.Files = append(cluster.Files, p.files...)
			cluster.Omitted = append(cluster.Omitted, p.omitted...)
		}
	}
	// An empty list is an answer too, where no file at all would be a mistake.
	cluster.Files = append(cluster.Files, rollcast.File{Name: c.name + words.Live, Data: []byte(`{"apiVersion":"v1","kind":"List","items":[]}`)})
	return cluster, nil
}

func (c *Client) readKinds(ctx context.Context, kinds []kind, scope Scope) ([]listing, error) {
	const atOnce = 6
	parts := make([]listing, len(kinds))
	group, within := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, k := range kinds {
		group.Go(func() (err error) {
			parts[i], err = c.readKind(within, k, scope)
			return err
		})
	}
	// Other namespaces' pods only matter on nodes that can be seen.
	if err := group.Wait(); err != nil || scope.Needs&OtherNamespaces == 0 || scope.Everywhere || parts[0].forbidden != nil {
		return parts, err
	}
	i := slices.IndexFunc(kinds, func(k kind) bool { return k.Name == manifest.PodKind })
	fields := "status.phase!=Succeeded,status.phase!=Failed,metadata.namespace!=" + strings.Join(scope.Namespaces, ",metadata.namespace!=")
	files, err := c.list(ctx, kinds[i], "", fields)
	return parts, parts[i].add(files, err, kinds[i], result.Omission{Outside: scope.Namespaces})
}

func (c *Client) readKind(ctx context.Context, k kind, scope Scope) (p listing, err error) {
	if scope.Everywhere || k.clusterScoped {
		files, err := c.list(ctx, k, "", k.fields)
		err = c.absentIfUnserved(ctx, k, err)
		if k.clusterScoped || !hasStatus(err, http.StatusForbidden) {
			return p, p.add(files, err, k, result.Omission{})
		}
		p.omitted = []result.Omission{{Kind: k.Name, Cause: result.Forbidden, Outside: scope.Namespaces}}
	}
	for _, namespace := range scope.Namespaces {
		files, err := c.list(ctx, k, namespace, k.fields)
		if err := p.add(files, c.absentIfUnserved(ctx, k, err), k, result.Omission{Namespace: namespace}); err != nil {
			return p, err
		}
	}
	return p, nil
}

// add takes the answer to one list. It returns the error only if the reading cannot go on.
func (p *listing) add(files []rollcast.File, err error, k kind, where result.Omission) error {
	where.Kind = k.Name
	switch _, refused := errors.AsType[statusError](err); {
	case err == nil:
		p.files = append(p.files, files...)
		p.forbidden = nil
	case hasStatus(err, http.StatusNotFound):
		p.omitted = []result.Omission{{Kind: k.Name, Cause: result.Absent}}
	case hasStatus(err, http.StatusForbidden):
		where.Cause = result.Forbidden
		if len(p.files) == 0 {
			p.forbidden = err
		}
		p.omitted = append(p.omitted, where)
	case refused:
		p.files = append(p.files, rollcast.File{Name: k.fileName(where.Namespace), Err: err})
	default:
		return err
	}
	return nil
}

// absentIfUnserved: the server checks the role first, so it also forbids a kind that it does not have.
func (c *Client) absentIfUnserved(ctx context.Context, k kind, err error) error {
	if !k.custom || !hasStatus(err, http.StatusForbidden) {
		return err
	}
	served, failed := c.resourcesBeside(ctx, k)
	if hasStatus(failed, http.StatusNotFound) || failed == nil && !slices.ContainsFunc(served, func(r resource) bool { return r.Name == k.Resource }) {
		return statusError{code: http.StatusNotFound}
	}
	return err
}
