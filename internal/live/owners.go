package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// A budget over the pods of a custom kind is worked out from that kind's scale subresource. Definitions are
// megabytes each, so only those of kinds that own pods are read, and only scalable kinds are listed.

var definitions = kind{
	APIVersion: "apiextensions.k8s.io/v1", Name: "CustomResourceDefinition", Resource: "customresourcedefinitions",
	clusterScoped: true, bulk: true,
}

// resource is an entry of the server's discovery.
type resource struct {
	Name, Kind string
	Namespaced bool
}

// discovery is the server's answer for one group, which is asked for once.
type discovery struct {
	resources []resource
	err       error
}

func (c *Client) resourcesBeside(ctx context.Context, k kind) ([]resource, error) {
	if known, isKnown := c.discovered.Load(k.groupPath()); isKnown {
		return known.(discovery).resources, known.(discovery).err
	}
	var served struct{ Resources []resource }
	_, err := c.get(ctx, k.groupPath(), nil, &served)
	if err == nil || hasStatus(err, http.StatusNotFound) || hasStatus(err, http.StatusForbidden) {
		c.discovered.Store(k.groupPath(), discovery{resources: served.Resources, err: err})
	}
	return served.Resources, err
}

func (c *Client) readOwners(ctx context.Context, owners []kind, scope Scope) ([]listing, error) {
	var defined listing
	var parts []listing
	for _, owner := range owners {
		served, err := c.resourcesBeside(ctx, owner)
		if _, refused := errors.AsType[statusError](err); err != nil && !refused {
			return nil, err
		}
		i := slices.IndexFunc(served, func(r resource) bool { return r.Kind == owner.Name && isPathPart(r.Name) })
		if i < 0 { // the forecast takes it for an unknown owner
			continue
		}
		owner.Resource = served[i].Name
		owner.clusterScoped = !served[i].Namespaced
		if defined.forbidden == nil {
			name := owner.Resource + "." + owner.group()
			files, err := c.list(ctx, definitions, "", "metadata.name="+name)
			for i := range files {
				files[i].Name = "customresourcedefinition/" + name + words.Live
			}
			if err := defined.add(files, err, definitions, result.Omission{}); err != nil {
				return nil, err
			}
		}
		if slices.ContainsFunc(served, func(r resource) bool { return r.Name == owner.Resource+"/scale" }) {
			part, err := c.readKind(ctx, owner, scope)
			if err != nil {
				return nil, err
			}
			parts = append(parts, part)
		}
	}
	return append([]listing{defined}, parts...), nil
}

// customOwners finds the custom kinds that control some Pods, directly or through a ReplicaSet, and are not read already.
func customOwners(kinds []kind, parts []listing) []kind {
	found := map[string]kind{}
	for i, k := range kinds {
		if k.Name != manifest.PodKind && k.Name != manifest.ReplicaSet {
			continue
		}
		for _, file := range parts[i].files {
			for _, owner := range controllersIn(file) {
				group, version, _ := strings.Cut(owner.APIVersion, "/")
				if strings.Contains(group, ".") && isPathPart(group) && isPathPart(version) {
					key := group + "/" + owner.Name
					found[key] = cmp.Or(found[key], owner)
				}
			}
		}
	}
	for _, k := range kinds {
		delete(found, k.group()+"/"+k.Name)
	}
	var owners []kind
	for _, key := range slices.Sorted(maps.Keys(found)) {
		owners = append(owners, found[key])
	}
	return owners
}

func controllersIn(list rollcast.File) []kind {
	var parsed struct {
		Items []struct {
			Metadata struct {
				OwnerReferences []struct {
					APIVersion, Kind string
					Controller       bool
				}
			}
		}
	}
	_ = json.Unmarshal(list.Data, &parsed) // a list that failed has no data, and is reported as unread
	var controllers []kind
	for _, item := range parsed.Items {
		for _, ref := range item.Metadata.OwnerReferences {
			if ref.Controller {
				controllers = append(controllers, kind{APIVersion: ref.APIVersion, Name: ref.Kind, bulk: true})
			}
		}
	}
	return controllers
}

// isPathPart reports whether a name that the cluster's users wrote can go in a request's path.
func isPathPart(name string) bool { return len(validation.IsDNS1123Subdomain(name)) == 0 }
