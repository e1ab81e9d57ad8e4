package targets

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/render"
)

// Unfollowed is the error that a target needs something which is not in the repository, or is never run.
type Unfollowed struct{ Reason, Remedy string }

func (u Unfollowed) Error() string { return u.Reason }

// Failure says why a target did not render, and what to do about it.
func (t *Target) Failure() (reason, remedy string) {
	if unfollowed, is := errors.AsType[Unfollowed](t.Err); is {
		return unfollowed.Reason, unfollowed.Remedy
	}
	if _, is := errors.AsType[render.FetchFailed](t.Err); is {
		return t.Err.Error(), "check the address and your login, or for a chart give --chart-dir DIR with a copy in DIR/NAME"
	}
	if remote, is := errors.AsType[render.NotFetched](t.Err); is {
		reason = "it needs the remote " + remote.What
		if remote.IsChart {
			return reason, "add --fetch, or give --chart-dir DIR with a copy of the chart in DIR/NAME"
		}
		return reason, "add --fetch"
	}
	if missing, is := errors.AsType[render.Missing](t.Err); is {
		return missing.Error(), "install " + string(missing.Tool) + ", or pipe in what it renders"
	}
	if unread, is := errors.AsType[*document.Unread](t.Err); is {
		return fmt.Sprintf("%s:%d: %s", unread.File, unread.Line, unread.Reason), unread.Remedy
	}
	reason = t.Err.Error()
	switch {
	case len(t.Lacks) > 0:
		return reason, "it may need " + strings.Join(t.Lacks, " or ") + ", which the repository does not show; pipe in what is deployed"
	case t.Kind == Helm && isAboutValues(reason):
		return reason, "give the values that it needs with --values, or under targets in .rollcast.yaml"
	case t.Named:
		return reason, "mend that, or pipe in what is deployed"
	}
	return reason, "mend that, or leave it out with --exclude if it is not deployed as it stands"
}

// isAboutValues tells a template's or a schema's complaint from one about a broken file.
func isAboutValues(complaint string) bool {
	return strings.Contains(complaint, "/templates/") || strings.Contains(complaint, "schema")
}

// IsRemote reports whether it only failed for want of something that has to be fetched.
func (t *Target) IsRemote() bool {
	_, is := errors.AsType[render.NotFetched](t.Err)
	return is
}
